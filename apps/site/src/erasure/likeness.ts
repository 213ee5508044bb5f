import type { Customer, Filter, SubscriptionTerms } from '@roomlog/contracts';
import type { Value } from '../replica/personal-values.js';
import { wordsOf } from '../search/words.js';
import { stepsOf } from '../subscriptions/conditions.js';
import { personIn } from './records.js';

const spelled = (text = ''): string => ` ${wordsOf(text).join(' ')} `;

const detailsOf = (customer: Customer | null | undefined): (string | undefined)[] =>
  customer ? Object.values(customer) : [];

function textsIn(condition: Filter['customer']): string[] {
  return typeof condition === 'object' ? Object.values(condition).flat() : condition ? [condition] : [];
}

/** Knows a person by their name, address, phone or ID number, however those are spelled. */
export class Likeness {
  readonly #details: string[];

  constructor(values: readonly Value[]) {
    const details = values.flatMap((value) => [value.name, value.email, ...detailsOf(personIn(value))]);
    this.#details = [...new Set(details.map(spelled))].filter((detail) => detail.trim() !== '');
  }

  resembles(customer: Customer): boolean {
    return detailsOf(customer).some((detail) => this.#details.includes(spelled(detail)));
  }

  isMentionedIn(texts: readonly (string | undefined)[], details = this.#details): boolean {
    const text = details.length > 0 ? spelled(texts.join(' | ')) : '';
    return details.some((detail) => text.includes(detail));
  }

  /** For a text that is erased for it, where a name of one word, such as May, will not do. */
  isClearlyIn(texts: readonly (string | undefined)[]): boolean {
    return this.isMentionedIn(
      texts,
      this.#details.filter((detail) => detail.trim().includes(' ')),
    );
  }

  isNamedIn({ name, filter, pattern }: SubscriptionTerms): boolean {
    const filters = [filter, ...stepsOf(pattern)];
    return (
      this.isMentionedIn(filters.flatMap((each) => textsIn(each?.customer))) ||
      this.isClearlyIn([name, ...filters.flatMap((each) => textsIn(each?.title))])
    );
  }
}
