/* For LD_PRELOAD: a name server that never answers, so that only numeric addresses are found. */
#include <dlfcn.h>
#include <netdb.h>
#include <unistd.h>

typedef int lookup(const char *, const char *, const struct addrinfo *, struct addrinfo **);

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int getaddrinfo(const char *host, const char *port, const struct addrinfo *hints,
		struct addrinfo **found)
{
	while (!(hints->ai_flags & AI_NUMERICHOST))
		pause();
	return ((lookup *)dlsym(RTLD_NEXT, "getaddrinfo"))(host, port, hints, found);
}
