// The whole core of glyphcache. It needs the standard library and stb_truetype.h, and no macro.
#pragma once

#include "api/bitmap.hpp"
#include "api/cache.hpp"
#include "api/cells.hpp"
#include "api/composite.hpp"
#include "api/draw.hpp"
#include "api/file.hpp"
#include "api/picture_fonts.hpp"
#include "api/prewarm.hpp"
#include "api/tag.hpp"
#include "api/text.hpp"

#if !defined(GLYPHCACHE_SEPARATE) || defined(GLYPHCACHE_IMPLEMENTATION)
#include "engine/batch.hpp"
#include "engine/bitmap.hpp"
#include "engine/cache.hpp"
#include "engine/cells.hpp"
#include "engine/composite.hpp"
#include "engine/deferral.hpp"
#include "engine/draw.hpp"
#include "engine/effects.hpp"
#include "engine/file.hpp"
#include "engine/fonts.hpp"
#include "engine/glyph.hpp"
#include "engine/instances.hpp"
#include "engine/line_features.hpp"
#include "engine/picture_fonts.hpp"
#include "engine/prewarm.hpp"
#include "engine/rich_text.hpp"
#include "engine/text.hpp"
#include "engine/text_layout.hpp"
#endif
