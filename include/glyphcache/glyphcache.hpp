// The whole core of glyphcache. It needs the standard library and stb_truetype.h, and no macro.
#pragma once

#include "cache/cache.hpp"
#include "font/pictures/bmfont.hpp"
#include "font/pictures/builtin.hpp"
#include "font/pictures/grid.hpp"
#include "font/pictures/icons.hpp"
#include "text/bitmap.hpp"
#include "text/cells.hpp"
#include "text/draw.hpp"
#include "text/draw_cached.hpp"
#include "text/measure.hpp"
#include "text/prewarm.hpp"
#include "text/retained.hpp"
#include "text/styled_text.hpp"
