#include "support/platform/descriptor.h"

#include <fcntl.h>
#include <unistd.h>

namespace cognate::platform {

Descriptor::~Descriptor() { close(number_); }

int Descriptor::duplicate() const { return fcntl(number_, F_DUPFD_CLOEXEC, 0); }

}  // namespace cognate::platform
