// A game's table of strings. The English is ours, and the rest is model-translated: no native speaker has read it.
#pragma once

#include <glyphcache/ext/harfbuzz.hpp>

struct Translation {
    const char* language; ///< a BCP 47 tag
    glyphcache::Direction direction;
    const char* speaker;
    const char* line;
    const char* buttons[3];
};

inline constexpr glyphcache::Direction rightward = glyphcache::Direction::left_to_right;
inline constexpr glyphcache::Direction leftward = glyphcache::Direction::right_to_left;

inline constexpr Translation translations[] = {
    {"en",
     rightward,
     "Ferrywoman",
     "<b>{name}</b>, the river is <wave>rising</wave>! Take the <item>brass lantern</item> to the "
     "<link=mill>old mill</link> before midnight. The crossing costs <nobr>{price} <icon=coin></nobr>.",
     {"Pay", "Ask about the mill", "<color=#ff9080>Leave</color>"}},
    {"de",
     rightward,
     "Fährfrau",
     "[b]{name}[/b], der Fluss [wave]steigt[/wave]! Bring die [item]Messinglaterne[/item] noch vor Mitternacht zur "
     "[url=mill]alten Mühle[/url]. Für die Überfahrt verlange ich [nobr]{price} [icon=coin][/nobr].",
     {"Überfahrtsgebühr bezahlen", "Nach der Mühle fragen", "[color=#ff9080]Weggehen[/color]"}},
    {"ru",
     rightward,
     "Паромщица",
     "<b>{name}</b>, вода в реке <wave>прибывает</wave>! Отнеси <item>латунный фонарь</item> на "
     "<link=mill>старую мельницу</link> до полуночи. Переправа стоит <nobr>{price} <icon=coin></nobr>.",
     {"Заплатить", "Расспросить о мельнице", "<color=#ff9080>Уйти</color>"}},
    {"vi",
     rightward,
     "Cô lái đò",
     "<b>{name}</b> ơi, nước sông đang <wave>dâng lên</wave>! Hãy mang <item>chiếc đèn lồng bằng đồng</item> đến "
     "<link=mill>cối xay cũ</link> trước nửa đêm. Tiền đò là <nobr>{price} <icon=coin></nobr>.",
     {"Trả tiền", "Hỏi về cối xay", "<color=#ff9080>Rời đi</color>"}},
    {"ja",
     rightward,
     "<ruby=わた>渡</ruby>し<ruby=もり>守</ruby>",
     "<b>{name}</b>さん、<ruby=かわ>川</ruby>の水が<wave>ふえている</wave>よ！<ruby=まよなか>真夜中</ruby>までに"
     "<item><ruby=しんちゅう>真鍮</ruby>のランタン</item>を<link=mill>古い<ruby>水車<rt>すいしゃ</rt>小屋<rt>ごや</rt>"
     "</ruby></link>へ<ruby=とど>届</ruby>けて。<ruby=ふなちん>船賃</ruby>は<nobr>{price}<icon=coin></nobr>だよ。",
     {"<ruby=はら>払</ruby>う", "<nobr>水車小屋について</nobr><nobr>たずねる</nobr>",
      "<color=#ff9080>立ち去る</color>"}},
    {"ko",
     rightward,
     "뱃사공",
     "<b>{name}</b> 님, 강물이 <wave>불어나고</wave> 있어요! 자정이 되기 전에 <item>놋쇠 등불</item>을 "
     "<link=mill>낡은 물레방앗간</link>으로 가져가세요. 뱃삯은 <nobr>{price} <icon=coin>입니다.</nobr>",
     {"지불하기", "물레방앗간에 대해 물어보기", "<color=#ff9080>떠나기</color>"}},
    {"th",
     rightward,
     "คนแจวเรือ",
     "<b>{name}</b> น้ำในแม่น้ำ<wave>กำลังขึ้น</wave>! นำ<item>ตะเกียงทองเหลือง</item>ไปที่<link=mill>โรงสีเก่า</link>"
     "ก่อนเที่ยงคืน ค่าข้ามฟากอยู่ที่ <nobr>{price} <icon=coin></nobr>",
     {"จ่ายเงิน", "สอบถามเกี่ยวกับโรงสีเก่า", "<color=#ff9080>จากไป</color>"}},
    {"ar",
     leftward,
     "صاحبة العبّارة",
     "<b>{name}</b>، ماء النهر <alarm>يرتفع</alarm>! خذ <item>الفانوس النحاسي</item> إلى "
     "<link=mill>الطاحونة القديمة</link> قبل منتصف الليل. أجرة العبور <nobr>{price} <icon=coin></nobr>.",
     {"ادفع", "اسأل عن الطاحونة القديمة", "<color=#ff9080>غادر</color>"}},
};
