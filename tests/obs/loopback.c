/* Preloaded into the tests' OBS, whose WebSocket server would otherwise listen on every network. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dlfcn.h>

int bind(int socket, const struct sockaddr *asked, socklen_t size) {
  __typeof__(bind) *real = dlsym(RTLD_NEXT, "bind");
  if (asked->sa_family == AF_INET) {
    struct sockaddr_in local = {AF_INET, ((const struct sockaddr_in *)asked)->sin_port};
    inet_pton(AF_INET, "127.0.0.1", &local.sin_addr);
    return real(socket, (const struct sockaddr *)&local, sizeof local);
  }
  return real(socket, asked, size);
}
