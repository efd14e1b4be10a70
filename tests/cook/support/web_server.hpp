// A real nginx with WebDAV, on loopback, configured by the block in the manual.
#pragma once

#include "tests/support/child.hpp"

namespace helio::testing {

class WebServer {
 public:
  static constexpr std::string_view token = "SECRET";

  /// False if nginx is not installed, which with `HELIO_REQUIRE_NGINX` set fails the test.
  static bool available();
  /// `directives` are added to the manual's `location`.
  explicit WebServer(std::string_view directives = {});

  void stop() { server_.reset(); }
  [[nodiscard]] const std::string& url() const { return url_; }
  /// The files that it holds.
  [[nodiscard]] std::vector<Path> entries() const;
  /// How many requests with this method it has answered.
  [[nodiscard]] std::size_t requests(std::string_view method) const;

 private:
  Folder folder_;
  std::string url_;
  std::optional<Child> server_;
};

}  // namespace helio::testing

#define HELIO_NEED_NGINX()                         \
  if (!::helio::testing::WebServer::available()) { \
    GTEST_SKIP() << "nginx is not installed";      \
  }
