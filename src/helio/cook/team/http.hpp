// GET and PUT to one server, several at a time over connections that are kept open.
#pragma once

#include <functional>
#include <memory>

#include "helio/cook/cook.hpp"

namespace helio::cooking {

struct HttpRequest {
  std::string name;  ///< What follows the server's address.
  /// The most that a GET may bring, or about what a PUT sends. A longer answer arrives as none.
  std::uint64_t size = 0;
  /// If set, this is a PUT of what it gives when its turn comes.
  std::function<Result<Bytes>()> body;
  /// Gets the status and the answer. A failure ends the whole batch.
  std::function<Status(long status, ByteSpan answer)> done;
};

class HttpClient {
 public:
  /// The requests under way have sizes that add up to at most `budget`, or are one alone.
  HttpClient(const TeamCacheOptions& server, std::uint64_t budget);
  HttpClient(const HttpClient&) = delete;
  HttpClient& operator=(const HttpClient&) = delete;
  ~HttpClient();

  /// Ends at the first that gets no answer, or gets it too slowly. Follows no redirect, so the
  /// token goes nowhere else.
  Status run(std::span<const HttpRequest> requests);

 private:
  struct Connections;
  std::unique_ptr<Connections> connections_;
};

}  // namespace helio::cooking
