"""A correct implementation of Parts 1 to 4, as a good student would write it.

Usage: python3 student.py [VARIANT]

Each decision has a method of its own, so that a variant in mistakes.py can get just one wrong.
"""

import json
import re
import sys

ID = re.compile("o[1-9][0-9]*")

# The fewest and the most arguments of each operation.
ARITY = {
    "alloc": (1, 2),
    "chain": (2, 2),
    "churn": (5, 5),
    "set_field": (3, 3),
    "get_field": (2, 2),
    "copy_field": (4, 4),
    "swap_fields": (4, 4),
    "set_global": (2, 2),
    "get_global": (1, 1),
    "push_frame": (0, 0),
    "pop_frame": (0, 0),
    "set_local": (2, 2),
    "get_local": (1, 1),
    "limit": (1, 1),
    "collect": (0, 0),
    "minor": (0, 0),
    "live": (0, 0),
    "stats": (0, 0),
    "gen_stats": (0, 0),
    "finalizer_log": (0, 0),
    "gen": (1, 1),
}


class HeapError(Exception):
    pass


class Object:
    def __init__(self, number, size, finalizer):
        self.number = number
        self.size = size
        self.finalizer = finalizer
        self.finalized = False
        self.old = False
        self.age = 0
        self.fields = {}


def id_of(obj):
    return obj and f"o{obj.number}"


def targets(slots):
    return [target for target in slots.values() if target]


def points_at_young(obj):
    return any(not target.old for target in targets(obj.fields))


class Heap:
    arity = ARITY
    promote_age = 2

    def __init__(self):
        self.objects = {}
        self.nursery = {}
        self.remembered = set()
        self.globals = {}
        self.frames = []
        self.chain_head = None
        self.cap = None
        self.log = []
        self.allocated = self.used = self.freed = self.minors = self.majors = 0

    # The protocol

    @classmethod
    def serve(cls):
        for line in sys.stdin.buffer:
            print(json.dumps(cls.run(json.loads(line))), flush=True)

    @classmethod
    def run(cls, operations):
        heap = cls()
        return [heap.execute(operation) for operation in operations]

    def execute(self, operation):
        if not isinstance(operation, list) or not operation or not isinstance(operation[0], str):
            return "error: invalid arguments"
        name, *arguments = operation
        if name not in self.arity:
            return "error: unknown operation"
        fewest, most = self.arity[name]
        if not fewest <= len(arguments) <= most:
            return "error: invalid arguments"
        try:
            return getattr(self, name)(*arguments)
        except HeapError as error:
            return f"error: {error}"

    # Arguments and results

    def positive(self, value, what):
        if type(value) is not int or value < 1:
            raise HeapError(f"invalid {what}")

    def text(self, value, what):
        if not isinstance(value, str) or not value:
            raise HeapError(f"invalid {what}")
        return value

    def number_in(self, ref):
        return int(ref[1:]) if isinstance(ref, str) and ID.fullmatch(ref) else 0

    def lookup(self, ref):
        number = self.number_in(ref)
        if not 1 <= number <= self.allocated:
            raise HeapError("unknown object")
        if number not in self.objects:
            raise HeapError("object freed")
        return self.objects[number]

    def reference(self, ref):
        return None if ref is None else self.lookup(ref)

    def slot(self, ref, field):
        return self.lookup(ref), self.text(field, "field")

    def top_frame(self):
        if not self.frames:
            raise HeapError("no frame")
        return self.frames[-1]

    def ids(self, numbers):
        return [f"o{number}" for number in sorted(numbers)]

    # Allocation

    def alloc(self, size, finalizer=None):
        self.positive(size, "size")
        revives = isinstance(finalizer, str) and re.match("revive:.", finalizer, re.DOTALL)
        if finalizer not in (None, "log") and not revives:
            raise HeapError("invalid finalizer")
        return id_of(self.allocate(size, finalizer))

    def allocate(self, size, finalizer=None):
        if self.can_never_fit(size):
            raise HeapError("out of memory")
        if self.needs_collection(size):
            self.make_room(size)
            if self.is_exhausted(size):
                raise HeapError("out of memory")
        self.allocated += 1
        self.used += size
        obj = Object(self.allocated, size, finalizer)
        self.objects[obj.number] = self.nursery[obj.number] = obj
        return obj

    def overflows(self, size):
        return self.cap is not None and self.used + size > self.cap

    def can_never_fit(self, size):
        return self.cap is not None and size > self.cap

    def needs_collection(self, size):
        return self.overflows(size)

    def is_exhausted(self, size):
        return self.overflows(size)

    def make_room(self, size):
        self.minor()
        if self.overflows(size):
            self.collect()

    def limit(self, cap):
        if cap is not None:
            self.positive(cap, "limit")
        self.cap = cap
        return True

    def chain(self, count, size):
        self.positive(count, "count")
        self.positive(size, "size")
        head = tail = self.allocate(size)
        self.pin(head)
        try:
            for _ in range(count - 1):
                node = self.allocate(size)
                self.store(tail, "next", node, "chain")
                tail = node
        finally:
            self.pin(None)
        return id_of(head)

    def pin(self, head):
        self.chain_head = head

    def churn(self, count, size, keep, name, field):
        self.positive(count, "count")
        self.positive(size, "size")
        self.positive(keep, "count")
        self.text(name, "name")
        self.text(field, "field")
        holder = self.globals.get(name)
        if not holder:
            raise HeapError("unknown object")
        last = None
        for i in range(1, count + 1):
            obj = self.allocate(size)
            if self.is_kept(i, keep):
                if holder.number not in self.objects:
                    raise HeapError("object freed")
                self.store(holder, field, obj, "churn")
                last = obj
        return id_of(last)

    def is_kept(self, i, keep):
        return i % keep == 0

    # Fields and variables

    def store(self, obj, field, value, site):
        obj.fields[field] = value
        if obj.old and value and not value.old:
            self.remember(obj, site)

    def remember(self, obj, site):
        """The write barrier's slow path. `site` names the store, so a variant can skip one."""
        self.remembered.add(obj)

    def set_field(self, ref, field, value):
        self.store(*self.slot(ref, field), self.reference(value), "set_field")
        return True

    def get_field(self, ref, field):
        obj, field = self.slot(ref, field)
        return id_of(obj.fields.get(field))

    def copy_field(self, src, src_field, dst, dst_field):
        source, src_field = self.slot(src, src_field)
        self.store(*self.slot(dst, dst_field), source.fields.get(src_field), "copy_field")
        return True

    def swap_fields(self, a, a_field, b, b_field):
        a, a_field = self.slot(a, a_field)
        b, b_field = self.slot(b, b_field)
        a_value, b_value = a.fields.get(a_field), b.fields.get(b_field)
        self.store(a, a_field, b_value, "swap first")
        self.store(b, b_field, a_value, "swap second")
        return True

    def set_global(self, name, value):
        self.text(name, "name")
        self.globals[name] = self.reference(value)
        return True

    def get_global(self, name):
        return id_of(self.globals.get(self.text(name, "name")))

    def push_frame(self):
        self.frames.append({})
        return len(self.frames)

    def pop_frame(self):
        self.top_frame()
        self.frames.pop()
        return len(self.frames)

    def set_local(self, name, value):
        frame = self.top_frame()
        self.text(name, "name")
        frame[name] = self.reference(value)
        return True

    def get_local(self, name):
        return id_of(self.top_frame().get(self.text(name, "name")))

    # Collection. A `space` is the objects being collected, by number.

    def collect(self):
        self.majors += 1
        freed = self.reclaim(self.objects, self.roots())
        self.promote_all()
        return freed

    def minor(self):
        self.minors += 1
        held = [target for obj in self.old_holders() for target in targets(obj.fields)]
        freed = self.reclaim(self.nursery, self.roots() + held)
        for obj in list(self.nursery.values()):
            self.grow_older(obj)
        self.prune_remembered()
        return freed

    def root_frames(self):
        return self.frames

    def roots(self):
        roots = [obj for slots in [self.globals, *self.root_frames()] for obj in targets(slots)]
        return [*roots, self.chain_head] if self.chain_head else roots

    def old_holders(self):
        return self.remembered

    def reclaim(self, space, starts):
        marked = self.initial_marks(space)
        self.mark(starts, space, marked)
        candidates = self.find_candidates(space, marked)
        self.keep_candidates(candidates, space, marked)
        return self.finish(candidates, space, marked)

    def initial_marks(self, space):
        return set()

    def mark(self, starts, space, marked):
        pending = list(starts)
        while pending:
            obj = pending.pop()
            if obj.number in space and obj not in marked:
                marked.add(obj)
                pending += self.children(obj)

    def children(self, obj):
        return targets(obj.fields)

    def awaits_finalizer(self, obj):
        return obj.finalizer and not obj.finalized

    def find_candidates(self, space, marked):
        return [obj for obj in space.values() if obj not in marked and self.awaits_finalizer(obj)]

    def keep_candidates(self, candidates, space, marked):
        self.mark(candidates, space, marked)

    def finish(self, candidates, space, marked):
        freed = self.sweep(space, marked)
        self.run_finalizers(candidates)
        return freed

    def sweep(self, space, marked):
        dead = [obj for obj in space.values() if obj not in marked]
        for obj in dead:
            del self.objects[obj.number]
            self.nursery.pop(obj.number, None)
            self.account_for(obj)
        return self.ids(obj.number for obj in dead)

    def account_for(self, freed):
        self.used -= freed.size
        self.freed += 1

    def finalizer_order(self, candidates):
        return sorted(candidates, key=lambda obj: obj.number)

    def run_finalizers(self, candidates):
        for obj in self.finalizer_order(candidates):
            obj.finalized = True
            self.log.append(id_of(obj))
            if obj.finalizer != "log":
                self.revive(obj, obj.finalizer.removeprefix("revive:"))

    def revive(self, obj, name):
        self.globals[name] = obj

    def grow_older(self, obj):
        obj.age += 1
        if obj.age >= self.promote_age:
            obj.old = True
            del self.nursery[obj.number]
            self.remember(obj, "promotion")

    def prune_remembered(self):
        self.remembered = set(filter(points_at_young, self.remembered))

    def promote_all(self):
        for obj in self.nursery.values():
            obj.old = True
        self.nursery = {}
        self.remembered = set()

    # Looking

    def live(self):
        return self.ids(self.objects)

    def finalizer_log(self):
        return list(self.log)

    def gen(self, ref):
        return "old" if self.lookup(ref).old else "nursery"

    def stats(self):
        return {
            "objects": len(self.objects),
            "bytes": self.used,
            "collections": self.minors + self.majors,
            "freed": self.freed,
        }

    def gen_stats(self):
        young_bytes = sum(obj.size for obj in self.nursery.values())
        return {
            "young_objects": len(self.nursery),
            "young_bytes": young_bytes,
            "old_objects": len(self.objects) - len(self.nursery),
            "old_bytes": self.used - young_bytes,
            "minor_collections": self.minors,
            "major_collections": self.majors,
            "remembered": self.count_remembered(),
        }

    def count_remembered(self):
        # Counted from the heap, so that a missing barrier shows only as a lost object.
        return sum(obj.old and points_at_young(obj) for obj in self.objects.values())


if __name__ == "__main__":
    if len(sys.argv) > 1:
        import mistakes

        getattr(mistakes, sys.argv[1]).serve()
    else:
        Heap.serve()
