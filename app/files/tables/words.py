"""The words by which a table says what it, a row or a column is."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


NAME = _any_of(r"(.*[ _.]|row)?(name|label)s?|.*(名前|氏名|名称)|(..+|[県国駅品店市町社])名|ラベル")
IDENTIFIER = _any_of(
    r"(.*[ _.-]|row|u|p)?id ?(#|no\.?|num(ber)?)?|id[ _.-].*|(?-i:.*[a-z]I[Dd])|.*[^\x00-\x7f]id",
    r"(.*[ _.]|zip|post)?code|zip|fips|identifier|.*[ _.]no\.|n[or]\.|[#№]|unnamed: 0",
    r".*(番号|コード|nummer)|n[uú]m[eé]ro|entrez",
)
# These head row numbers, but also the gas NO or a price index.
NUMBERING = _any_of(
    r"(.*[ _.]|s[lr]?)?(n[or°º]|num|number|#)\.?|s/?n|index|idx|row|serial|seq|[連項通]番"
)
ITEM = _any_of(
    r"student|pupil|item|sample|subject|country|city|state|region|case|obs(ervation)?\.?|person",
    r"patient|participant|respondent|customer|object|point|site|station|plot|gene|individual",
    r"record|生徒|学生|個体|サンプル|被験者|回答者|地点|都道府県",
)
LABELS = _any_of(NAME.pattern, IDENTIFIER.pattern, ITEM.pattern)
CLASS = _any_of(
    r"class|group|cluster|species|target|category|type|cultivar|クラス|グループ|[組群班]"
)
COORDINATE = _any_of(r"[a-hj-mo-z]|([xyztv]|pc|dim|var)[ _.]?[0-9]+|time|時間|時刻")
GAS = _any_of(r"no[2x]|o3|co2?|so2|pm ?[0-9.]+")
YEAR = _any_of(r"(1[89]|2[01])[0-9]{2}(年度?)?")
YEAR_HEADER = _any_of(r"years?|yr|jahr|année|año|年度?|西暦")
ABOUT_COLUMNS = _any_of(r"units?|years?|単位|年度?|[(\[].*[)\]]")
NOTE = _any_of(
    r"(sources?|notes?|quelle|table|(last )?updated)\b|[*※(注©]|[0-9]\) |出典|出所|資料|.*:"
)
TOTAL = _any_of(
    r"(.*[ _])?((sub)?totaa?l([se]|(?-i:[A-Z]\w+))?|suma?|s[uo]mme|(ins)?gesamt)([ _:(].*)?",
    r"all( .*)?|overall|world|national|ensemble",
    r"(.*[合総小]\s*)?計|(合計|総合)(得?点|値)?|全\s*[国体]|総\s*数",
)
MEAN = _any_of(
    r"(.*[ _])?(mean|average|avg\.?|median|mittel\w*|durchschnitt)([ _:(].*)?|.*平\s*均[点値]?",
    "moyenne|m[eé]dia|promedio|gemiddelde|中央値",
)
# Max may be a student and SD a state, so these count only beside a total.
STATISTIC = _any_of(
    r"s\.?[de]\.?|st\w*\.? ?dev\w*|std|(min|max)(imum)?|var(iance)?|count|n",
    r"標準偏差|分散|最.[値点]?",
)
SUMMARY = _any_of(TOTAL.pattern, MEAN.pattern, STATISTIC.pattern)
PAIR_END = _any_of(r"from|to|source|target|origin|dest\w*|i|j|[a-z_ ]{3,}[12]|.*[_ ][ab]|[始終]点")
DISTANCE = _any_of(r".*(dist|dissimilar|距離).*|d|km|miles")
SQUARED = _any_of(r"squared|quadriert|d(\^2|²)|[2二自]乗|平方(ユークリッド|距離)")
SIMILARITY = _any_of(
    r"(?<!dis)similarit|correlation|identit(y|ies)|pident|homolog(y|ie)|% ?id\b",
    r"(?-i:\bcorr?\b|\br$|\bA[NA]I\b)|(?<!非)類似度|相関|相同性|(?<!不)一致率|同一性",
)
UNLIKENESS = _any_of(r"divergen|difference|mismatch|\b1(00)? ?[-−–] ?[a-z%]|不一致|相違")
PERCENT = _any_of(r"percent|identit|pident|homolog|(?-i:\bA[NA]I\b)|[%％]|率")
NOTES_SHEET = _any_of(r"descr|read ?me|note|about|info|meta|codebook|legend|content|説明|注|目次")
