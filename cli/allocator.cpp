// Makes `new` use mimalloc, which is quicker than the C library with many small blocks and threads.
// Sanitizers bring an allocator of their own.
#if !__has_feature(address_sanitizer) && !__has_feature(thread_sanitizer)
#include <mimalloc-new-delete.h>
#endif
