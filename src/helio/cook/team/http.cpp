#include "helio/cook/team/http.hpp"

#include <list>

#include <curl/curl.h>

#include "helio/platform/installation.hpp"

namespace helio::cooking {
namespace {

constexpr std::size_t max_transfers = 8;
constexpr long least_bytes_a_second = 4096;

/// One request that is under way.
class Transfer {
 public:
  Transfer(CURLM* multi, const HttpRequest& request) : multi_(multi), request_(request) {}
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;
  ~Transfer() {
    curl_multi_remove_handle(multi_, handle_);
    curl_easy_cleanup(handle_);
  }

  Status start(const TeamCacheOptions& server) {
    const std::string url = server.url + (server.url.ends_with('/') ? "" : "/") + request_.name;
    const long patience = server.patience.count();
    curl_easy_setopt(handle_, CURLOPT_URL, url.c_str());
    curl_easy_setopt(handle_, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle_, CURLOPT_NOSIGNAL, 1L);
    if (const std::optional<Path> roots = installed_file("ssl/cacert.pem")) {
      curl_easy_setopt(handle_, CURLOPT_CAINFO, roots->c_str());  // Or it looks where it was built.
    }
    curl_easy_setopt(handle_, CURLOPT_CONNECTTIMEOUT, patience);
    curl_easy_setopt(handle_, CURLOPT_LOW_SPEED_LIMIT, least_bytes_a_second);
    curl_easy_setopt(handle_, CURLOPT_LOW_SPEED_TIME, patience);
    curl_easy_setopt(handle_, CURLOPT_WRITEFUNCTION, &Transfer::receive);
    curl_easy_setopt(handle_, CURLOPT_WRITEDATA, this);
    if (!server.token.empty()) {
      curl_easy_setopt(handle_, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
      curl_easy_setopt(handle_, CURLOPT_XOAUTH2_BEARER, server.token.c_str());
    }
    if (request_.body) {
      sent_ = HELIO_TRY(request_.body());
      curl_easy_setopt(handle_, CURLOPT_CUSTOMREQUEST, "PUT");
      curl_easy_setopt(handle_, CURLOPT_POSTFIELDS, sent_.data());
      curl_easy_setopt(handle_, CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(sent_.size()));
      curl_easy_setopt(handle_, CURLOPT_HTTPHEADER, headers_.get());
    }
    const CURLMcode added = curl_multi_add_handle(multi_, handle_);
    return added == CURLM_OK ? Status() : fail("{}", curl_multi_strerror(added));
  }

  [[nodiscard]] Status finish(CURLcode result) const {
    if (result != CURLE_OK && !too_long_) {
      return fail(
          "{}", result == CURLE_OPERATION_TIMEDOUT ? "it is too slow" : curl_easy_strerror(result));
    }
    long status = 0;
    curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &status);
    return request_.done(status, too_long_ ? ByteSpan() : received_);
  }

  [[nodiscard]] const CURL* handle() const { return handle_; }
  [[nodiscard]] std::uint64_t size() const { return request_.size; }

 private:
  static std::size_t receive(char* data, std::size_t /*one*/, std::size_t size, void* transfer) {
    Transfer& self = *static_cast<Transfer*>(transfer);
    constexpr std::uint64_t error_page = 1 << 16;
    self.too_long_ = self.received_.size() + size > std::max(self.request_.size, error_page);
    if (self.too_long_) {
      return CURL_WRITEFUNC_ERROR;
    }
    self.received_.append_range(as_bytes({data, size}));
    return size;
  }

  CURLM* multi_;
  const HttpRequest& request_;
  CURL* handle_ = curl_easy_init();
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers_{
      curl_slist_append(nullptr, "Content-Type: application/octet-stream"), curl_slist_free_all};
  Bytes sent_;
  Bytes received_;
  bool too_long_ = false;
};

}  // namespace

struct HttpClient::Connections {
  TeamCacheOptions server;
  std::uint64_t budget = 0;
  CURLM* multi = nullptr;
};

HttpClient::HttpClient(const TeamCacheOptions& server, std::uint64_t budget) {
  curl_global_init(CURL_GLOBAL_DEFAULT);
  connections_ = std::make_unique<Connections>(server, budget, curl_multi_init());
}

HttpClient::~HttpClient() {
  curl_multi_cleanup(connections_->multi);
  curl_global_cleanup();
}

Status HttpClient::run(std::span<const HttpRequest> requests) {
  const auto& [server, budget, multi] = *connections_;
  std::list<Transfer> transfers;
  std::uint64_t held = 0;
  while (!requests.empty() || !transfers.empty()) {
    while (!requests.empty() && transfers.size() < max_transfers &&
           (transfers.empty() || held + requests.front().size <= budget)) {
      held += requests.front().size;
      HELIO_TRY(transfers.emplace_back(multi, requests.front()).start(server));
      requests = requests.subspan(1);
    }
    int count = 0;
    CURLMcode code = curl_multi_poll(multi, nullptr, 0, 1000, nullptr);
    code = code == CURLM_OK ? curl_multi_perform(multi, &count) : code;
    if (code != CURLM_OK) {
      return fail("{}", curl_multi_strerror(code));
    }
    while (const CURLMsg* const message = curl_multi_info_read(multi, &count)) {
      const auto transfer = std::ranges::find(transfers, message->easy_handle, &Transfer::handle);
      HELIO_TRY(transfer->finish(message->data.result));
      held -= transfer->size();
      transfers.erase(transfer);
    }
  }
  return {};
}

}  // namespace helio::cooking
