#pragma once

namespace heaplab_cli {

// Catches the descendants that leave a Child's process group. On Linux they become this process's
// own children as their parents die, and are killed when this ends. Elsewhere it does nothing.
class OrphanReaper {
 public:
  OrphanReaper();
  ~OrphanReaper();
  OrphanReaper(const OrphanReaper&) = delete;
  OrphanReaper& operator=(const OrphanReaper&) = delete;
};

}  // namespace heaplab_cli
