#include "protocol/handlers.hpp"

namespace hl::handlers {

Error simulate(Context& /*context*/, const Arguments& /*in*/) { return Error::unknown_operation; }
Error compare(Context& /*context*/, const Arguments& /*in*/) { return Error::unknown_operation; }

}  // namespace hl::handlers
