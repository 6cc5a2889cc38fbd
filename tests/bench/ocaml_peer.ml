(* The workloads of heaplab_bench.cpp on OCaml's collector. Prints nanoseconds. *)

type node = Null | Node of { mutable left : node; mutable right : node }
type holder = { mutable slot : int ref }

let objects = 1_000_000

let rec list n tail = if n = 0 then tail else list (n - 1) (Node { left = tail; right = Null })

let rec tree n =
  if n = 0 then Null
  else Node { left = tree ((n - 1) / 2); right = tree (n - 1 - ((n - 1) / 2)) }

let random_graph n =
  let nodes = Array.init n (fun _ -> Node { left = Null; right = Null }) in
  (* Settle the nodes in allocation order before they are linked. *)
  Gc.full_major ();
  for i = n - 1 downto 1 do
    let j = Random.int (i + 1) in
    let node = nodes.(i) in
    nodes.(i) <- nodes.(j);
    nodes.(j) <- node
  done;
  Array.iteri
    (fun i -> function
      | Null -> ()
      | Node node ->
          node.left <- nodes.((i + 1) mod n);
          node.right <- nodes.(Random.int n))
    nodes;
  nodes.(0)

let nanoseconds work =
  let start = Sys.time () in
  work ();
  (Sys.time () -. start) *. 1e9

(* Gc.major is one whole cycle when none is under way. Gc.full_major would be two or more. *)
let collect root =
  Gc.full_major ();
  let rounds = 5 in
  let time = nanoseconds (fun () -> for _ = 1 to rounds do Gc.major () done) in
  ignore (Sys.opaque_identity root);
  time /. float (rounds * objects)

let churn () =
  let old = list 50_000 Null and holder = Sys.opaque_identity { slot = ref 0 } in
  Gc.full_major ();
  let allocations = 32_000_000 in
  let time =
    nanoseconds (fun () ->
        let until_store = ref 3 in
        for i = 1 to allocations do
          let fresh = Sys.opaque_identity (ref i) in
          decr until_store;
          if !until_store = 0 then begin
            holder.slot <- fresh;
            until_store := 3
          end;
          if i land 31 = 0 then Gc.minor ()
        done)
  in
  ignore (Sys.opaque_identity (old, holder));
  time /. float allocations

let () =
  (* The heaps are all live, and compacting them would only slow this peer down. *)
  Gc.set { (Gc.get ()) with max_overhead = 1_000_000 };
  Printf.printf "%f\n"
    (match Sys.argv.(1) with
    | "churn" -> churn ()
    | "list" -> collect (list objects Null)
    | "tree" -> collect (tree objects)
    | "random" -> collect (random_graph objects)
    | other -> invalid_arg other)
