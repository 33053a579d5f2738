#include <fcntl.h>
#include <inttypes.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/must.h"
#include "common/program.h"
#include "protocol/message.h"
#include "tools/simonctl/browser.h"
#include "tools/simonctl/quit.h"

static void open_browser(int port, uint64_t secret, bool has_show)
{
	char url[64];

	snprintf(url, sizeof(url), "http://" TRIAL_ADDRESS ":%d/#%016" PRIx64, port, secret);
	printf("Play at %s\n", url);
	if (has_show)
		printf("The screen for the public is at http://" TRIAL_ADDRESS ":%d/show\n", port);
	puts("Ctrl+C stops it.");
	fflush(stdout);
	if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY"))
		posix_spawnp(&(pid_t){ 0 }, "xdg-open", NULL, NULL,
			     (char *[]){ "xdg-open", url, NULL }, environ);
}

struct browser browser_start(const char *config, const char *socket, uint64_t secret, int log)
{
	char *arguments[] = { "simon-web", "--scratch",	   "--config", (char *)config,
			      "--socket",  (char *)socket, NULL };
	int ports[2];
	pid_t child;

	must(pipe2(ports, O_CLOEXEC), "pipe");
	child = must(program_start(arguments, environ,
				   (struct child_streams){ .output = ports[1], .error = log }),
		     "cannot run simon-web");
	close(ports[1]);
	return (struct browser){ child, ports[0], secret };
}

bool browser_wait(struct browser *browser, int fd)
{
	struct pollfd fds[] = { { browser->ports, POLLIN }, { fd, POLLIN } };

	while (!quit_signal && poll(fds, LENGTH(fds), -1) > 0) {
		json_t *message;

		if (!fds[0].revents)
			return true;
		message = json_loadfd(browser->ports, JSON_DISABLE_EOF_CHECK, NULL);
		if (!message)
			return false;
		open_browser(number_of(message, "port"), browser->secret, browser->has_show);
		json_decref(message);
	}
	return false;
}

void browser_stop(struct browser *browser)
{
	kill(browser->server, SIGTERM);
	waitpid(browser->server, NULL, 0);
	close(browser->ports);
}
