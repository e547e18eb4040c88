/** The shuffle depends on this list, so a change to it needs a new `version` of the rules. */
export const WORDS = `
  acorn anchor ankle apple apron arrow attic avalanche badger bagpipe bakery balloon bamboo banana banjo barrel
  basket beach beard beetle bicycle biscuit blanket blizzard bonfire boot bottle bracelet bread brick bridge broom
  bubble bucket butter button cabbage cactus calendar camel camera candle cannon canoe canyon carpet carrot castle
  cave cellar chalk cheese cherry chess chimney circus cliff clock cloud clown cobweb coconut coffee comet compass
  coral cork cradle crayon crown curtain cushion daisy dentist desert diamond diary dolphin donkey dragon drum eagle
  earthquake echo eclipse elbow elephant engine envelope fairy farmer feather fence ferry fiddle firework flag flute
  forest fork fossil fountain fox frog funnel garden garlic ghost giant giraffe glacier glove goat gold goose grape
  guitar hammer hammock harbour harp harvest hedgehog helmet honey horizon hospital iceberg igloo island ivy jacket
  jam jellyfish jigsaw judge jungle kangaroo kettle key kite kitten knight knot ladder lake lantern lawn lemon
  leopard library lighthouse lightning lion lizard lobster luggage magnet map marble market mask meadow medal
  mermaid mirror mitten monkey moon mosquito mountain moustache museum mushroom mustard napkin necklace needle nest
  newspaper noodle nurse oasis ocean octopus olive onion orchard ostrich otter oven owl oyster paddle palace pancake
  parachute parrot passport peacock pearl pebble pencil penguin pepper piano picnic pillow pilot pirate planet
  plough pocket pond popcorn potato prison puddle pumpkin puppet pyramid queen quilt rabbit radio raft rainbow razor
  ribbon river robot rocket rope rose ruler saddle sailor salt sandwich sausage scarecrow scarf scissors shadow
  shark shepherd shovel skeleton sledge slipper snail snowman soap sock soup spider sponge spoon squirrel stable
  stamp statue submarine sugar swan sword tailor teapot telescope tent theatre thimble thunder ticket tiger toast
  tomato torch tortoise tower tractor treasure trumpet tulip tunnel umbrella unicorn valley vampire vase velvet
  village vinegar volcano wagon wallet walnut walrus wardrobe waterfall wedding whale wheel whistle windmill window
  winter wizard wolf wool yacht yawn zebra zoo
`
  .trim()
  .split(/\s+/);
