// The whole core of glyphcache. It needs the standard library and stb_truetype.h, and no macro.
#pragma once

#include "api/composite.hpp"
#include "api/file.hpp"
#include "api/picture_fonts.hpp"
#include "cache/cache.hpp"
#include "engine/composite.hpp"
#include "engine/effects.hpp"
#include "engine/file.hpp"
#include "engine/picture_fonts.hpp"
#include "text/bitmap.hpp"
#include "text/cells.hpp"
#include "text/draw.hpp"
#include "text/draw_cached.hpp"
#include "text/measure.hpp"
#include "text/prewarm.hpp"
#include "text/retained.hpp"
#include "text/styled_text.hpp"
