import type { Touched } from '@roomlog/contracts';
import { useChange } from '../../api/queries.js';

export type Saved<Item> = Item & { touched?: Touched };

interface Steps<Values, Item> {
  preview?: (values: Values) => Promise<Touched>;
  save: (values: Values) => Promise<Saved<Item>>;
  onSaved: (item: Saved<Item>) => void;
  onError: (error: Error) => void;
}

interface CarefulSave<Item> {
  submit: () => void;
  reset: () => void;
  /** What these values would touch. Submitting them again saves them. */
  warning: Touched | undefined;
  saved: Saved<Item> | undefined;
  error: Error | null;
  isPending: boolean;
}

interface Outcome<Item> {
  warning?: Touched;
  saved?: Saved<Item>;
}

/** Saves a change of settings, but first stops to show the bookings that it would leave in conflict. */
export function useCarefulSave<Values, Item>(values: Values, steps: Steps<Values, Item>): CarefulSave<Item> {
  const { mutate, reset, data, variables, error, isPending } = useChange(
    async (attempt: { values: Values; warning?: Touched }): Promise<Outcome<Item>> => {
      const warning = attempt.warning ? undefined : await steps.preview?.(attempt.values);
      return warning?.count ? { warning } : { saved: await steps.save(attempt.values) };
    },
  );
  const unchanged = JSON.stringify(variables?.values) === JSON.stringify(values);
  const warning = unchanged ? (isPending ? variables?.warning : data?.warning) : undefined;
  function submit(): void {
    if (isPending) return;
    mutate({ values, warning }, { onSuccess: ({ saved }) => saved && steps.onSaved(saved), onError: steps.onError });
  }
  return { submit, reset, warning, saved: data?.saved, error, isPending };
}
