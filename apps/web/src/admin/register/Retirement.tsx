import { Button, Group, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from '../../shell/states.js';
import type { Ending } from './EntryForm.js';
import type { Entry } from './EntryTable.js';
import { useChange } from '../../api/queries.js';

export interface RetirementRules<Item> {
  readonly allowed: (item: Item) => boolean;
  readonly consequence: string;
  readonly retire: (item: Item) => Promise<Item>;
  /** What stands in the way, where there is more to say than the error does. */
  readonly obstacle?: (error: unknown) => ReactNode;
  /** For what is not said to be retired. */
  readonly words?: typeof retiring;
}

export const retiring = (name: string): Record<'verb' | 'action' | 'question' | 'done', string> => ({
  verb: t('Retire'),
  action: t('Retire {{name}}', { name }),
  question: t('Retire {{name}}?', { name }),
  done: t('{{name}} is retired.', { name }),
});

export function Retirement<Item extends Entry>({
  item,
  rules,
  onDone,
  onCancel,
}: { item: Item; rules: RetirementRules<Item> } & Ending<Item>): ReactNode {
  const { mutate, error, isPending } = useChange(rules.retire);
  return (
    <Stack>
      <Text size="sm">
        {rules.consequence} {t('This cannot be undone.')}
      </Text>
      {rules.obstacle?.(error) ?? <Failure error={error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onCancel} data-autofocus>
          {t('Keep')}
        </Button>
        <Button color="red" loading={isPending} onClick={() => mutate(item, { onSuccess: onDone })}>
          {(rules.words ?? retiring)(item.name).verb}
        </Button>
      </Group>
    </Stack>
  );
}
