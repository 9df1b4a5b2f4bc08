// Declares glyphcache's types, for headers of yours that only pass them around.
#pragma once

namespace glyphcache {
inline namespace v0 {

class AnyBatch;
class Batch;
class Cache;
class Font;
class Fonts;
class Image;
class InstanceBatch;
class Shaper;
class Source;
class Style;
class Text;
class TextLayout;
class TriangleBatch;
struct Box;
struct Colour;
struct CornerQuad;
struct DrawReport;
struct Glyph;
struct Letter;
struct Point;
struct Quad;
struct Rect;
struct Size;
struct TextMetrics;
struct Transform;
struct Upload;
struct Vertex;
template <class T> class Result;

} // namespace v0
} // namespace glyphcache
