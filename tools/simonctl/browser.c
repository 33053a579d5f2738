#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/must.h"
#include "tools/simonctl/browser.h"
#include "tools/simonctl/quit.h"
#include "tools/simonctl/spawn.h"

static void open_browser(const char *address, uint64_t secret)
{
	char url[256];

	snprintf(url, sizeof(url), "%.*s#%016" PRIx64, (int)strcspn(address, "\n"), address,
		 secret);
	printf("Play at %s\nCtrl+C stops it.\n", url);
	fflush(stdout);
	if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"))
		posix_spawnp(&(pid_t){ 0 }, "xdg-open", NULL, NULL,
			     (char *[]){ "xdg-open", url, NULL }, environ);
}

struct browser browser_start(const char *config, const char *socket, uint64_t secret)
{
	int log[2];
	pid_t child;
	FILE *lines;

	must(pipe2(log, O_CLOEXEC), "pipe");
	child = must(spawn((char *[]){ "simon-web", "--scratch", "--config", (char *)config,
				       "--socket", (char *)socket, NULL },
			   log[1]),
		     "fork");
	lines = fdopen(log[0], "r");
	must(lines ? 0 : -1, "fdopen");
	/* poll() cannot see a line that waits in a buffer. */
	setvbuf(lines, NULL, _IONBF, 0);
	return (struct browser){ child, lines, secret };
}

bool browser_wait(struct browser *browser, int fd)
{
	struct pollfd fds[] = { { fileno(browser->log), POLLIN }, { fd, POLLIN } };
	char line[256];

	while (!quit_signal && poll(fds, LENGTH(fds), -1) > 0) {
		if (!fds[0].revents)
			return true;
		if (!fgets(line, sizeof(line), browser->log))
			return false;
		if (strstr(line, "http://"))
			open_browser(strstr(line, "http://"), browser->secret);
		else
			fputs(line, stderr);
	}
	return false;
}

void browser_stop(struct browser *browser)
{
	kill(browser->server, SIGTERM);
	waitpid(browser->server, NULL, 0);
	fclose(browser->log);
}
