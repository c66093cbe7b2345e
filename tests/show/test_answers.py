import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.game.answers import LONGEST_GUESS
from bot.game.puzzle import Puzzle, spelling
from bot.store.puzzles import is_solved_by, puzzles


def puzzle_of(*answers):
    return Puzzle("", answers, ())


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("A piece of cake", "  A PIECE\tof cake!! "),
        ("A piece of cake", "pieceofcake"),
        ("A piece of cake", "the piece-of-cake 🎂"),
        ("A piece of cake", "pièce öf cåke"),
        ("A piece of cake", "ｐｉｅｃｅ　ｏｆ　ｃａｋｅ"),
        ("Pirate ship", "a pirate ship"),
        ("The bee's knees", "bees knees"),
        ("I'm all ears", "I’m all ears"),
        ("Fish and chips", "fish&chips"),
        ("A piece of cake", "peice of cake"),
        ("A piece of cake", "piece fo cake"),
        ("A piece of cake", "piece of cske"),
        ("A piece of cake", "pieces of cake"),
        ("Crocodile tears", "crocadile tears"),
        ("The Eiffel Tower", "eifel tower"),
        ("Shooting star", "shooting stars"),
        ("Jingle Bells", "jingle bell"),
        ("Once in a blue moon", "once in blue moon"),
        ("A piece of cake", "piece if cake"),
        ("A piece of cake", "peiceofcake"),
        ("Good luck", "good lucj"),
        ("Good luck", "goodl uck"),
        ("In the same boat", "we're in the same boat"),
        ("In the same boat", "I think they are all in the same bote"),
        ("Under the weather", "I'm under the weather"),
        ("Under the weather", "my dog is a bit under the weather"),
        ("A piece of cake", "is it piece of cake?"),
        ("A piece of cake", "The answer is: a piece of cake"),
        ("Break the ice", "to break the ice"),
        ("Snow White", "hmm, Snow White"),
        ("Snow White", "hmm, Snow White, I think"),
        ("Snow White", "oh, wait, Snow White, right?"),
        ("Snow White", "not sure, final answer, Snow White"),
        ("See you later, alligator", "obviously, see you later, alligator"),
        ("Snow White", "how about Snow White?"),
        ("A piece of cake", "final answer: a piece of cake"),
        ("Sleeping Beauty", "Sleeping Beauty I think"),
        ("Snow White", "I'm not sure but I think it's snow wite"),
        ("Snow White", "I don't know, Snow White?"),
        ("Snow White", "Snow White, isn't it?"),
        ("Snow White", "why not Snow White"),
        ("Snow White", "snow white or something"),
        ("Snow White", "ich glaube Snow White lol"),
        ("Snow White", "snow/white"),
        ("Snow White", "Snow White! Snow White!"),
        ("Time will tell", "I will say time will tell"),
        ("The coast is clear", "the answer is the coast is clear"),
        ("Trick or treat", "gotta be trick or treat!!"),
        ("To be or not to be", "easy: to be or not to be, Hamlet"),
        ("See you later, alligator", "you mean see you later alligator?"),
        ("Easy peasy", "easy peasey"),
        ("Easy peasy lemon squeezy", "easy peasey lemon squeezey"),
    ],
)
def test_forgiven(answer, typed):
    assert is_solved_by(puzzle_of(answer), typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("Good luck", ""),
        ("Good luck", "?!"),
        ("The Milky Way", "the"),
        ("Good luck", "good duck"),
        ("Good luck", "good lack"),
        ("Pillow fight", "pillow night"),
        ("Three blind mice", "three blind ice"),
        ("Break the ice", "break the dice"),
        ("Big Ben", "big bend"),
        ("Crocodile tears", "krokodil years"),
        ("Jingle Bells", "zingle bells"),
        ("Good luck", "goodduck"),
        ("Good luck", "good lick"),
        ("Crocodile tears", "crocodile"),
        ("Good luck", "good luck or bad luck"),
        ("Good luck", "good duck good luck"),
        ("Snow White", "Cinderella / Snow White"),
        ("Snow White", "Cinderella, Rapunzel, Snow White"),
        ("Snow White", "cinderella? snow white? rapunzel?"),
        ("Snow White", "Snow White\nIce Queen\nJack Frost"),
        ("The Milky Way", "the big dipper; the milky way; the north star"),
        ("Snow White", "Snow White, no wait, Cinderella"),
        ("Snow White", "Sleeping Beauty? Snow White?"),
        ("Snow White", "I don't think it's Snow White"),
        ("Snow White", "it can't be Snow White"),
        ("Snow White", "Snow White is wrong"),
        ("A piece of cake", "not a piece of cake"),
        ("Snow White", "one two three four five six seven eight nine snow white"),
        ("Good luck", "bad luck or good luck"),
        ("Good luck", "time flies, good luck"),
        ("Good luck", "is it time flies or is it good luck"),
        ("The Milky Way", "over the rainbow, the milky way"),
        ("Good luck", "it's not good luck"),
        ("Good luck", "I think it's good duck"),
        ("In the same boat", "we're in the same"),
    ],
)
def test_not_forgiven(answer, typed):
    assert not is_solved_by(puzzle_of(answer), typed)


# For each puzzle in order: fair answers, then wrong ones.
EXAMPLES = """
peace of cake | piece of lake, niece of cake
seaing is believing, see ing is bee leaf ing | seeing is relieving
2b or not 2b, two bee or knot too bee | to be or not to see
time flys, thyme flies | time fries, lime flies
raining cats n dogs, reigning cats & dogs | raining bats and dogs, training cats and dogs
brake the ice | break the dice, bread the ice
1ce in a blew moon | once in a blue spoon
apple of my i | apple of my pie
hart of gold | heart of cold, heart of mold
under the whether | under the feather, under the leather
rize n shine | rise and whine, rice and shine
fish an chips | dish and chips, fish and ships
rock in role, rocknroll | lock and roll, rock and toll
hyde and seek, hide and c k | ride and seek, hide and peek
trick or treet | brick or treat, trick or threat
piece and quiet | peach and quiet, peace and quilt
gud luk, good luk | good duck, wood luck
easy peazy, eezy peezy | easy cheesy, easy peas
early bird gets the worm, erly bird | early word, pearly bird
spill the beens | spill the jeans, still the beans
teddy bare | teddy beer, ready bear
fairy tail, ferry tale | hairy tale, fairy whale
shoe ting star | shooting scar, shouting star
milky weigh | silky way, milky day
robbin hood | robin hook, robin wood
snow wite | snow kite, slow white
sleeping beuty | sweeping beauty, sleeping duty
puss n boots | puss in books, puss in boats
3 blind mice | three blind dice, tree blind mice
sunny sighed up | funny side up, sunny slide up
jingle belles | single bells, jingle balls
New York City, knew york | new pork, new work
grand canyun | grand cannon, brand canyon
eyeful tower | eiffel shower, eiffel power
gr8 wall of china, grate wall of china | great ball of china
korn on the cob | horn on the cob, corn on the cab
head over heals | head over wheels, bread over heels
over teh moon | over the moan, clover the moon
down 2 earth | town to earth, down to hearth
im all ears, eye m all ears | i'm all bears, i'm all tears
c i 2 i, sea eye too eye | see eye to pie
beez neez | bees keys, the bee's cheese
bizzy as a b | busy as a bell, dizzy as a bee
needle in the hay stack | noodle in a haystack
tip of the ice burg | top of the iceberg, ship of the iceberg
theirs no place like home | no plane like home, no place like rome
look b4 u leap | book before you leap, look before you sleep
thyme will tell | time will sell, dime will tell
w8 n c, weight and sea | wait and seal, bait and see
c u later alligator, see ya l8r alligator | see you later elevator
happy knew year | happy new pear, happy few year
best friends 4 ever, best frends 4ever | best fiends forever
majic carpet, magic car pet | tragic carpet, magic market
brite idea, a bright eye deer | a right idea, bright ideal
ice hocky | ice jockey, rice hockey
snakes n ladders | cakes and ladders, snakes and letters
hit the nale on the hed | hit the snail on the head, hit the nail on the bed
back 2 square 1, back to square won | pack to square one
coast is cleer | the ghost is clear, the toast is clear
rite as rain, write as reign | right as brain, light as rain
in the same bote | in the same coat, in the same goat
wild goose chace | wild moose chase, mild goose chase
over the rain bow | under the rainbow, clover the rainbow
munkey business | donkey business, money business
cowch potato, couch potatoe | coach potato, couch tomato
eager beever | eager weaver, eager beaker
crocodile tiers, crocadial tears | crocodile fears, crocodile ears
piggie bank | piggy tank, piggy back
pillow fite | pillow light, willow fight
rocket sience | pocket science, rocket silence
lock ness monster | loch ness mobster, loch mess monster
santa claws, santa clause | santa paws, santa class
once upon a thyme | once upon a dime
better l8 than never, better late then never | better date than never
fire enjin | wire engine, fine engine
pie rat ship | pirate shop, pirate chip
love at 1st sight, luv at first site | love at first light, love at first fight
free as a burd | tree as a bird, free as a word
pi in the sky | pie in the sty, tie in the sky
bare in mind | beer in mind, bear in kind
"""
ROWS = [[side.split(", ") for side in row.split(" | ")] for row in EXAMPLES.strip().splitlines()]


@pytest.mark.parametrize(("puzzle", "row"), list(zip(puzzles(), ROWS, strict=False)))
def test_the_same_sound_is_right_and_another_word_is_wrong(puzzle, row):
    fair, wrong = row
    fair = [*fair, *puzzle.answers, " ".join(spelling(puzzle))]
    assert [typed for typed in fair + wrong if is_solved_by(puzzle, typed)] == fair


def test_no_wording_solves_another_puzzle():
    for puzzle in puzzles():
        others = [answer for other in puzzles() if other != puzzle for answer in other.answers]
        assert not is_solved_by(puzzle_of(*others), puzzle.answers[0]), puzzle.id


def test_a_puzzle_with_its_answers_withheld_accepts_nothing():
    assert not is_solved_by(puzzle_of(), "")


def test_an_overlong_guess_is_wrong_whatever_it_says():
    assert is_solved_by(puzzle_of("Good luck"), "good luck".ljust(LONGEST_GUESS))
    assert not is_solved_by(puzzle_of("Good luck"), "good luck".ljust(LONGEST_GUESS + 1))


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.text(), st.integers(0, 9), st.integers(0, 9))
def test_nothing_spliced_into_one_answer_solves_another(text, start, end):
    typed = "good luck"[:start] + text + "good luck"[end:]
    assert not is_solved_by(puzzle_of("Pillow fight"), typed)
