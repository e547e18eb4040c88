import { englishDataset, englishRecommendedTransformers, RegExpMatcher, TextCensor } from 'obscenity';
import { Refusal } from 'parlour';

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });
const stars = new TextCensor().setStrategy(({ matchLength }) => '*'.repeat(matchLength));

export function censor(text: string) {
  return stars.applyTo(text, matcher.getAllMatches(text));
}

export function requireDecent(name: string) {
  if (matcher.hasMatch(name)) throw new Refusal('Please choose another name.');
}
