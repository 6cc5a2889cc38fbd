"""Variants of student.py: planted bugs, other correct programs, and ones that break the protocol.

A variant is run by its class name: python3 student.py RecursiveMark
"""

import json
import os
import sys
import time

from student import ARITY, Heap, HeapError, targets

# Each planted bug's name, and the first Part whose rules it breaks.
BUGS = {}


def bug(part):
    def register(variant):
        BUGS[variant.__name__] = part
        return variant

    return register


# The four incident tickets


@bug(part=1)
class RecursiveMark(Heap):
    """INC-4417: a long list overflows the stack."""

    def mark(self, starts, space, marked):
        for obj in starts:
            if obj.number in space and obj not in marked:
                marked.add(obj)
                self.mark(self.children(obj), space, marked)


@bug(part=1)
class PoppedFrameStaysRoot(Heap):
    """INC-4421, first half."""

    popped = ()

    def pop_frame(self):
        self.popped += (self.top_frame(),)
        return super().pop_frame()

    def root_frames(self):
        return [*self.frames, *self.popped]


@bug(part=1)
class NewFrameInheritsLocals(Heap):
    """INC-4421, second half."""

    spare = None

    def pop_frame(self):
        self.spare = self.top_frame()
        return super().pop_frame()

    def push_frame(self):
        self.frames.append(self.spare or {})
        self.spare = None
        return len(self.frames)


@bug(part=1)
class MarksNeverCleared(Heap):
    """INC-4430, whole."""

    def initial_marks(self, space):
        return {obj for obj in space.values() if obj.old}


@bug(part=1)
class SurvivorsNeverFreed(Heap):
    """INC-4430, first half."""

    def roots(self):
        return super().roots() + [obj for obj in self.objects.values() if obj.old]


@bug(part=1)
class SurvivorsNotScannedAgain(Heap):
    """INC-4430, second half."""

    def children(self, obj):
        return [child for child in targets(obj.fields) if child.old or not obj.old]


@bug(part=1)
class BytesNeverReturned(Heap):
    """INC-4433."""

    def account_for(self, freed):
        self.freed += 1


# Roots, limits and arguments


@bug(part=1)
class OnlyTopFrameIsRoot(Heap):
    def root_frames(self):
        return self.frames[-1:]


@bug(part=1)
class ChainHeadNotRooted(Heap):
    def pin(self, head):
        pass


@bug(part=1)
class ChainHeadStaysRooted(Heap):
    def pin(self, head):
        self.chain_head = head or self.chain_head


@bug(part=1)
class RefusesSizeEqualToLimit(Heap):
    def can_never_fit(self, size):
        return super().can_never_fit(size + 1)


@bug(part=1)
class CollectsWhenExactlyFull(Heap):
    def needs_collection(self, size):
        return self.overflows(size + 1)


@bug(part=1)
class RefusesExactFitAfterCollecting(Heap):
    def is_exhausted(self, size):
        return self.overflows(size + 1)


@bug(part=1)
class AllowsOneByteOver(Heap):
    def overflows(self, size):
        return super().overflows(size - 1)


@bug(part=1)
class CollectsForHopelessSize(Heap):
    def can_never_fit(self, size):
        return False


@bug(part=1)
class FailedAllocUsesId(Heap):
    def allocate(self, size, finalizer=None):
        try:
            return super().allocate(size, finalizer)
        except HeapError:
            self.allocated += 1
            raise


@bug(part=1)
class IdsSortedAsText(Heap):
    def ids(self, numbers):
        return sorted(super().ids(numbers))


@bug(part=1)
class TrueIsASize(Heap):
    def alloc(self, size, finalizer=None):
        return super().alloc(1 if size is True else size, finalizer)


@bug(part=1)
class LeadingZeroInId(Heap):
    def number_in(self, ref):
        return super().number_in(ref.replace("o0", "o", 1) if isinstance(ref, str) else ref)


# Finalizers


@bug(part=2)
class FinalizersDescending(Heap):
    def finalizer_order(self, candidates):
        return super().finalizer_order(candidates)[::-1]


@bug(part=2)
class FinalizersInTextOrder(Heap):
    def finalizer_order(self, candidates):
        return sorted(candidates, key=lambda obj: str(obj.number))


@bug(part=2)
class FinalizerRepeats(Heap):
    def awaits_finalizer(self, obj):
        return obj.finalizer


@bug(part=2)
class RevivalRearmsFinalizer(Heap):
    def revive(self, obj, name):
        super().revive(obj, name)
        obj.finalized = False


@bug(part=2)
class RevivalSparesOccupiedGlobal(Heap):
    def revive(self, obj, name):
        self.globals[name] = self.globals.get(name) or obj


@bug(part=2)
class FinalizersBeforeSweep(Heap):
    """The sweep sees the finalizers' stores, and frees what an overwritten global held."""

    def finish(self, candidates, space, marked):
        self.run_finalizers(candidates)
        if space is self.objects:
            marked = set()
            self.mark(self.roots() + candidates, space, marked)
        return self.sweep(space, marked)


@bug(part=2)
class CandidatesMarkedOneAtATime(Heap):
    """A candidate that an earlier one reaches is missed."""

    def find_candidates(self, space, marked):
        candidates = []
        for obj in super().find_candidates(space, marked):
            if obj not in marked:
                candidates.append(obj)
                self.mark([obj], space, marked)
        return candidates


@bug(part=2)
class FreesWhatCandidatesReach(Heap):
    def keep_candidates(self, candidates, space, marked):
        marked.update(candidates)


@bug(part=2)
class FreedWhenFinalized(Heap):
    def keep_candidates(self, candidates, space, marked):
        self.mark([obj for obj in candidates if obj.finalizer != "log"], space, marked)


# The write barrier


class MissingBarrier(Heap):
    site = None

    def remember(self, obj, site):
        if site != self.site:
            super().remember(obj, site)


@bug(part=3)
class NoBarrierInSetField(MissingBarrier):
    site = "set_field"


@bug(part=3)
class NoBarrierInCopyField(MissingBarrier):
    site = "copy_field"


@bug(part=3)
class NoBarrierInSwapFirst(MissingBarrier):
    site = "swap first"


@bug(part=3)
class NoBarrierInSwapSecond(MissingBarrier):
    site = "swap second"


@bug(part=3)
class NoBarrierInChain(MissingBarrier):
    site = "chain"


@bug(part=3)
class NoBarrierInPromotion(MissingBarrier):
    site = "promotion"


@bug(part=4)
class NoBarrierInChurn(MissingBarrier):
    site = "churn"


@bug(part=3)
class RememberedSetClearedByMinor(Heap):
    def prune_remembered(self):
        self.remembered = set()


@bug(part=3)
class StaleRemembered(Heap):
    def count_remembered(self):
        return len(self.remembered)


@bug(part=3)
class MinorIgnoresDeadOldObjects(Heap):
    def old_holders(self):
        reachable = set()
        self.mark(self.roots(), self.objects, reachable)
        return self.remembered & reachable


# Ageing and pressure


@bug(part=3)
class PromotesAfterOneMinor(Heap):
    promote_age = 1


@bug(part=3)
class PromotesAfterThreeMinors(Heap):
    promote_age = 3


@bug(part=3)
class MajorDoesNotPromote(Heap):
    def promote_all(self):
        self.remembered = {obj for obj in self.remembered if obj.number in self.objects}


@bug(part=3)
class AgeingSkipsCandidates(Heap):
    def run_finalizers(self, candidates):
        super().run_finalizers(candidates)
        for obj in candidates:
            obj.age -= 1


@bug(part=3)
class NoMajorAfterMinor(Heap):
    def make_room(self, size):
        self.minor()


@bug(part=3)
class PressureSkipsMinor(Heap):
    def make_room(self, size):
        self.collect()


@bug(part=4)
class ChurnCountsFromZero(Heap):
    def is_kept(self, i, keep):
        return (i - 1) % keep == 0


# Correct programs

WITHOUT_GENERATIONS = {
    name: ARITY[name] for name in ARITY.keys() - {"minor", "gen", "gen_stats", "churn"}
}


class PartsOneAndTwo(Heap):
    """Knows nothing of generations: pressure runs one full collection."""

    arity = WITHOUT_GENERATIONS

    def make_room(self, size):
        self.collect()


class ReadsEverythingFirst(Heap):
    @classmethod
    def serve(cls):
        for line in sys.stdin.buffer.readlines():
            print(json.dumps(cls.run(json.loads(line))))


class MinorScansOldGeneration(Heap):
    def old_holders(self):
        return [obj for obj in self.objects.values() if obj.old]


class DebugsOnStandardError(Heap):
    def collect(self):
        print("collecting", "." * 200, file=sys.stderr)
        return super().collect()


class ReadsFirstAndDebugs(ReadsEverythingFirst, DebugsOnStandardError):
    pass


class TakesEveryLiberty(ReadsFirstAndDebugs, MinorScansOldGeneration):
    pass


# Programs that break the protocol


class Crashes(Heap):
    def pop_frame(self):
        raise RuntimeError("the stack fell over")


class Hangs(Heap):
    def pop_frame(self):
        time.sleep(600)


class Floods(Heap):
    def pop_frame(self):
        while True:
            sys.stdout.write("x" * 65536)


class PrintsWhileCollecting(Heap):
    def collect(self):
        print("marking from the roots")
        return super().collect()


class KeepsHeapBetweenLines(Heap):
    @classmethod
    def serve(cls):
        heap = cls()
        for line in sys.stdin.buffer:
            print(json.dumps([heap.execute(op) for op in json.loads(line)]), flush=True)


class LeavesDaemon(Heap):
    """Starts a grandchild in a session of its own, and adds its id to the file in PID_FILE."""

    @classmethod
    def serve(cls):
        with open(os.environ["PID_FILE"], "a") as pids:
            print(os.getpid(), file=pids, flush=True)
            if os.fork() == 0:
                os.setsid()
                daemon = os.spawnlp(os.P_NOWAIT, "sleep", "sleep", "600")
                print("daemon", daemon, file=pids, flush=True)
                os._exit(0)
            os.wait()
        super().serve()


class LeavesDaemonAndHangs(LeavesDaemon, Hangs):
    pass
