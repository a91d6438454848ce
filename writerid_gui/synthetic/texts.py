"""What the generated writers write."""

from collections.abc import Iterator
from itertools import cycle

import numpy as np

_SENTENCES = """\
Thank you for the parcel, which arrived safely on Monday morning.
I have left the spare keys with the baker across the road.
The garden has grown quite wild since you last came to visit.
Please bring a warm jacket, because the evenings are cold by the lake.
We expect to reach the harbour a little before six.
My brother says the old bridge will be closed until spring.
A dozen jars of plum jam are waiting on the kitchen shelf.
Nobody could explain why the clock had stopped at noon.
Our train was delayed for an hour just outside the junction.
Kindly ask the joiner to look at the back window.
It rained all week, so we stayed indoors and played cards.
Before you leave, remember to give the roses some water.
The market opens early and the best fruit is gone by eight.
She found the missing letter folded inside an atlas.
Every path from the village seems to lead down to the river.
I enclose the receipt for the books that you ordered.
Half of the apples fell during the storm last night.
When the kettle boils, pour it slowly over the leaves.
They have painted the front door a very bright yellow.
Just beyond the quarry there is a field full of poppies.
Let me know which day would suit you for the journey.
The children built a raft from six boxes and some rope.
Fresh bread and sharp cheese made an excellent supper.
You were right about the map, and we were quickly lost.
During the winter the ferry only crosses twice a day.
He keeps his tools in perfect order above the bench.
Good weather is promised for the rest of the month.
We walked along the cliffs until the light began to fade.
Someone has borrowed my umbrella and forgotten to return it.
The choir will practise on Thursday in the upper room.
After lunch I mended the gate and swept the yard.
Keep the blue folder somewhere dry until I come back.
Most of the guests had gone home well before midnight.
A lazy fox was sleeping in the sun behind the shed.
I would be grateful for a reply by the end of next week.
Ripe pears should be wrapped in paper and stored apart.
The new neighbours have a quiet dog and a noisy parrot.
Perhaps we can meet at the library around four.
Under the stairs we discovered a trunk of old photographs.
This recipe requires two eggs and a pinch of ginger.
Very few boats went out while the fog was so thick.
Your cousin sends her love and hopes to write soon.
The roof needs seven new tiles before the frost comes.
On Friday the whole street gathered to watch the parade.
I am sorry to have missed you when you called yesterday.
Wild geese flew over the marsh in a long crooked line.
Do not forget that the shop closes early on Saturday.
The museum has moved its maps to a larger gallery.
Nothing grows in that corner except moss and ivy.
We paid the driver and carried our bags up the hill.
Bring the ladder round and I will hold it steady.
The puzzle took us three evenings and one piece was missing.
If the wind drops we may row across to the island.
Last year the swallows came back in the middle of April.
My watch is being repaired, so forgive me if I am late.
Several pages of the diary were stuck firmly together.
The lamp in the hall flickers whenever a lorry goes by.
Everyone enjoyed the picnic in spite of the wasps.
I shall post the remaining papers first thing tomorrow.
From the top of the tower you can just make out the sea.
""".splitlines()
_OTHER_SENTENCES = {
    "Greek": """\
το πρωί πήραμε το πλοίο για το νησί και φτάσαμε λίγο πριν από το μεσημέρι.
η γειτόνισσα μας έφερε ψωμί, ελιές και δύο μπουκάλια κρασί από το χωριό της.
θα σου στείλω τα υπόλοιπα χαρτιά μόλις ανοίξει το ταχυδρομείο της πόλης.
όταν βρέχει, οι δρόμοι γύρω από την αγορά γεμίζουν νερά και κανείς δεν βγαίνει έξω.
ο δάσκαλος ζήτησε από τα παιδιά να γράψουν μια ιστορία για τη θάλασσα.
δεν ξέρω αν θα προλάβω το τελευταίο τρένο, γιατί η δουλειά τελειώνει αργά.
στον κήπο του σπιτιού υπάρχουν τρεις λεμονιές και ένα παλιό πηγάδι.
""".splitlines(),
    "Cyrillic": """\
утром мы сели на поезд и к вечеру добрались до маленького города у реки.
соседка принесла нам хлеба, молока и большую корзину яблок из своего сада.
я отправлю тебе остальные бумаги, как только откроется почта.
зимой дорога через лес бывает закрыта, и приходится ехать вдоль берега.
учитель попросил детей написать короткий рассказ о прошлом лете.
не знаю, успею ли я на последний автобус, потому что работы очень много.
возле дома растут три березы, а за ними уже начинается поле.
""".splitlines(),
}
_SENTENCES_PER_TEXT = 6


def words_of(text: int, script: str = "Latin") -> Iterator[str]:
    """The endless words of a text. Each run of ten texts starts in ten different places."""
    sentences = _SENTENCES if script == "Latin" else _OTHER_SENTENCES[script]
    shuffle, start = divmod(text * _SENTENCES_PER_TEXT, len(sentences))
    order = np.arange(len(sentences))
    if shuffle:
        np.random.default_rng(shuffle).shuffle(order)
    for index in cycle(np.roll(order, -start)):
        yield from sentences[index].split()
