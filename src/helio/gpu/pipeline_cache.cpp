#include "helio/gpu/pipeline_cache.hpp"

#include "helio/core/hash.hpp"

namespace helio::gpu {

// The file is a hash and then the driver's bytes, which drivers trust without checking.

Result<std::unique_ptr<PipelineCache>> PipelineCache::open(VkDevice device, Path file) {
  std::unique_ptr<PipelineCache> cache(new PipelineCache(device, std::move(file)));
  const Bytes stored = cache->file_.empty() ? Bytes() : read_file(cache->file_).value_or(Bytes());
  ByteReader in(stored);
  const auto hash = in.read<std::uint64_t>();
  const ByteSpan data = in.take(in.remaining());
  VkPipelineCacheCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO};
  if (in.ok() && hash_bytes(data) == hash) {
    cache->hash_in_file_ = hash;
    cache->loaded_bytes_ = info.initialDataSize = data.size();
    info.pInitialData = data.data();
  }
  HELIO_TRY(check(vkCreatePipelineCache(device, &info, nullptr, &cache->handle_), "open the GPU"));
  return cache;
}

Status PipelineCache::save() {
  if (file_.empty()) {
    return {};
  }
  std::size_t size = 0;
  HELIO_TRY(check(vkGetPipelineCacheData(device_, handle_, &size, nullptr), "keep pipelines"));
  Bytes data(size);
  HELIO_TRY(check(vkGetPipelineCacheData(device_, handle_, &size, data.data()), "keep pipelines"));
  data.resize(size);
  const std::uint64_t hash = hash_bytes(data);
  if (std::exchange(hash_in_file_, hash) == hash) {
    return {};
  }
  ByteWriter out;
  out.write(hash);
  out.write_raw(data.data(), data.size());
  return write_file(file_, out.bytes(), Durability::Cache);
}

}  // namespace helio::gpu
