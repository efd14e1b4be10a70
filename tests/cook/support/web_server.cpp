#include "tests/cook/support/web_server.hpp"

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "helio/platform/process.hpp"
#include "tests/cook/support/test_project.hpp"

namespace helio::testing {
namespace {

/// Debian keeps it out of an ordinary user's PATH.
std::string nginx_program() {
  return stamp_of("/usr/sbin/nginx") ? "/usr/sbin/nginx" : "nginx";
}

int free_port() {
  const FileDescriptor probe(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0));
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof(address);
  auto* const generic = reinterpret_cast<sockaddr*>(&address);
  if (bind(probe.number(), generic, size) != 0 ||
      getsockname(probe.number(), generic, &size) != 0) {
    throw std::runtime_error("there is no free port");
  }
  return ntohs(address.sin_port);
}

std::string location_in_manual() {
  const std::string manual(as_text(must(read_file(source_folder() / "docs/team-cache.md"))));
  const std::size_t begin = manual.find("location /");
  return manual.substr(begin, manual.find("```", begin) - begin);
}

}  // namespace

bool WebServer::available() {
  const bool installed = Child({nginx_program(), "-v"}).wait().status == 0;
  EXPECT_TRUE(installed || !environment_variable("HELIO_REQUIRE_NGINX"))
      << "nginx is not installed";
  return installed;
}

WebServer::WebServer(std::string_view directives) {
  const int port = free_port();
  const std::string location =
      replaced(replaced(location_in_manual(), "/srv", (folder_ / "srv").string()), "{",
               text("{{ {}", directives));
  must(make_folder(folder_ / "srv/helio-cache"));
  folder_.write("nginx.conf", text(R"(
      daemon off; master_process off; pid pid; error_log stderr; events {{}}
      http {{
        access_log access; client_body_temp_path body; proxy_temp_path body;
        fastcgi_temp_path body; uwsgi_temp_path body; scgi_temp_path body;
        server {{ listen 127.0.0.1:{}; {} }}
      }})",
                                   port, location));
  server_.emplace(std::vector<std::string>{nginx_program(), "-e", "stderr", "-p", folder_.path(),
                                           "-c", "nginx.conf"});
  // It writes this once it listens.
  if (!eventually(
          [&] { return stamp_of(folder_ / "pid") || server_->err().contains("[emerg]"); }) ||
      !stamp_of(folder_ / "pid")) {
    throw std::runtime_error("nginx did not start: " + server_->err());
  }
  url_ = text("http://127.0.0.1:{}/helio-cache", port);
  set_environment_variable("no_proxy", "127.0.0.1");
}

std::vector<Path> WebServer::entries() const {
  const Path cache = folder_ / "srv/helio-cache";
  std::vector<Path> files;
  for (const std::string& name : must(list_files(cache))) {
    files.push_back(cache / name);
  }
  return files;
}

std::size_t WebServer::requests(std::string_view method) const {
  const std::string log = folder_.read("access");
  std::size_t count = 0;
  for (std::size_t at = 0; (at = log.find(text("\"{} ", method), at + 1)) != std::string::npos;) {
    ++count;
  }
  return count;
}

}  // namespace helio::testing
