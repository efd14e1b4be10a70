// One function for each parser. It must take any bytes, and panics where what a parser accepted
// breaks what the parser promises.
#pragma once

#include "helio/core/bytes.hpp"
#include "helio/core/registry.hpp"

namespace helio::fuzz {

// What people write.
void json(ByteSpan input);
void scene(ByteSpan input);
void material(ByteSpan input);
void shader(ByteSpan input);
void clip(ByteSpan input);
void animator(ByteSpan input);
void lua(ByteSpan input);
void csv(ByteSpan input);

// What artists' tools write.
void gltf(ByteSpan input);
void fbx(ByteSpan input);
void obj(ByteSpan input);
void jpeg(ByteSpan input);
void tga(ByteSpan input);
void pnm(ByteSpan input);
void hdr(ByteSpan input);
void sound(ByteSpan input);

// What helio writes.
void recording(ByteSpan input);
void cooked(ByteSpan input);
void pack(ByteSpan input);
void save(ByteSpan input);

/// The components of the engine that scenes use.
const Registry& components();

/// Imports `input` as a file of a small project, and hands what that makes to `cooked`, which must
/// accept it.
void import_as(std::string_view extension, ByteSpan input);
/// Whether the runtime accepts it as an asset of `type`.
bool decodes(std::string_view type, ByteSpan data);

}  // namespace helio::fuzz
