// Declares glyphcache's types, for headers of yours that only pass them around.
#pragma once

namespace glyphcache {
inline namespace v0 {

class AnyBatch;
class Batch;
class Cache;
class ConsoleCell;
class DrawOptions;
class FieldBatch;
class FittedText;
class Font;
class Fonts;
class Image;
class InstanceBatch;
class Markup;
class PaintJob;
class RichText;
class Shaper;
class Source;
class Style;
class StyledText;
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
struct TextPosition;
struct TextRange;
struct Transform;
struct Upload;
struct Vertex;
template <class T> class Result;

} // namespace v0
} // namespace glyphcache
