"""Made-up words in several scripts, whose letters follow each other as they do in real ones."""

from collections import defaultdict
from functools import cache
from itertools import pairwise

import numpy as np

_LONGEST_WORD = 10
_PASSAGES = {
    "Latin": (
        "Thank you for the parcel, which arrived safely on Monday morning. I have left the spare"
        " keys with the baker across the road. We expect to reach the harbour just before six."
        " Everything that they brought with them was quickly packed away in the old boxes.",
        "Je vous écris après une longue journée passée à la rivière, où mon père a déjà préparé"
        " le bateau. Nous espérons que toute votre famille se porte bien cet été.",
        "Wir können am Sonntag zwölf Bücher zurückbringen, wenn das Wetter schön bleibt. Mañana"
        " llegará el tren a la estación y después podrá usted comprar pan. Večer půjdeme domů.",
    ),
    "Greek": (
        "Σας ευχαριστώ για το δέμα που έφτασε τη Δευτέρα το πρωί. Άφησα τα κλειδιά στον φούρναρη"
        " απέναντι από τον δρόμο. Ο κήπος έχει μεγαλώσει πολύ από τότε που ήρθατε να μας δείτε."
        " Θα φτάσουμε στο λιμάνι λίγο πριν τις έξι και θα ψάξουμε μαζί ένα ζεστό δωμάτιο. Η"
        " γέφυρα είναι κλειστή μέχρι την άνοιξη, γιατί το νερό της βροχής ανέβηκε ψηλά και οι"
        " κάτοικοι των χωριών δεν μπορούν να περάσουν με τα αυτοκίνητά τους.",
    ),
    "Cyrillic": (
        "Спасибо за посылку, которая пришла в понедельник утром. Я оставил ключи у соседа через"
        " дорогу. Сад сильно зарос с тех пор, как вы приезжали. Мы будем ждать вас на площади"
        " около шести часов, и я думаю, что этот старый мост еще закрыт до конца февраля.",
    ),
    "Arabic": (
        "شكرا لك على الرسالة التي وصلت صباح يوم الاثنين تركت المفاتيح عند الخباز في آخر الشارع"
        " سوف نصل إلى الميناء قبل غروب الشمس ثم نذهب معا لزيارة الحديقة",
        "از نامه شما بسیار سپاسگزارم کلیدها را پیش همسایه گذاشتم و فردا چند روزی به شهر می رویم",
    ),
    "Tamil": (
        "உங்கள் கடிதம் திங்கள் காலை வந்து சேர்ந்தது சாவியை எதிர் வீட்டில் கொடுத்து விட்டேன் நாங்கள்"
        " மாலை ஆறு மணிக்கு ஊருக்கு வருவோம் இன்று மழை அதிகமாக பெய்கிறது பழைய பாலம் மூடப்பட்டுள்ளது",
    ),
    "Bangla": (
        "আপনার চিঠি সোমবার সকালে এসে পৌঁছেছে আমি চাবি পাশের বাড়িতে রেখে এসেছি আমরা সন্ধ্যার আগে"
        " ঘাটে যাব বাগানে অনেক ফুল ফুটেছে পুরনো সেতু এখন বন্ধ থাকবে তুমি ভালো থেকো",
    ),
    "Devanagari": (
        "आपका पत्र सोमवार की सुबह मिल गया मैंने चाबी पड़ोसी के घर छोड़ दी है हम शाम से पहले स्टेशन"
        " पहुँच जाएँगे बगीचे में बहुत फूल खिले हैं और पुराना पुल अभी बंद रहेगा धन्यवाद",
    ),
}
_OTHER_LETTERS = {
    "Hebrew": (0x05D0, 0x05EA),
    "Thai": (0x0E01, 0x0E2E),
    "Kana": (0x3042, 0x3093),
    "Han": (0x4E00, 0x6FFF),
}
OTHER_SCRIPTS = tuple(_OTHER_LETTERS)


def made_up_words(script: str, count: int, rng: np.random.Generator) -> list[str]:
    """Words of one language that is written in the script."""
    if script in _OTHER_LETTERS:
        first, last = _OTHER_LETTERS[script]
        lengths = rng.integers(2, 6, count)
        return ["".join(map(chr, rng.integers(first, last + 1, length))) for length in lengths]
    passages = _PASSAGES[script]
    followers = _followers(passages[rng.integers(len(passages))])
    return [_word(followers, rng) for _ in range(count)]


@cache
def _followers(passage: str) -> dict[str, str]:
    followers: dict[str, str] = defaultdict(str)
    for letter, following in pairwise(f" {passage} "):
        followers[letter] += following
    return followers


def _word(followers: dict[str, str], rng: np.random.Generator) -> str:
    word = " "
    for draw in rng.random(_LONGEST_WORD):
        choices = followers[word[-1]]
        word += choices[int(draw * len(choices))]
        if word[-1] == " ":
            break
    return word.strip()
