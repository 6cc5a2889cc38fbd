#include "protocol/handlers.hpp"

namespace hl::handlers {

Error draw(Context& /*context*/, const Arguments& /*in*/) { return Error::unknown_operation; }
Error plot(Context& /*context*/, const Arguments& /*in*/) { return Error::unknown_operation; }

}  // namespace hl::handlers
