// Catches the descendants that leave a program's process group. Outside Linux these do nothing.
#pragma once

namespace heaplab_cli {

// From now on, a descendant whose parent dies becomes this process's own child.
void adopt_orphans();

// Kills every child of this process, and those that it adopts as a result. Only a Supervisor's
// process, which has no other children, may call this.
void kill_orphans();

}  // namespace heaplab_cli
