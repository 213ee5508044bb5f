import { Button, Group, Stack, Text } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { Failure } from '../../shell/states.js';
import type { Ending } from './EntryForm.js';
import { useChange } from '../../api/queries.js';

export interface RetirementRules<Item> {
  readonly allowed: (item: Item) => boolean;
  readonly consequence: string;
  readonly retire: (item: Item) => Promise<Item>;
  /** What stands in the way, where there is more to say than the error does. */
  readonly obstacle?: (error: unknown) => ReactNode;
}

export function Retirement<Item>({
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
          {t('Retire')}
        </Button>
      </Group>
    </Stack>
  );
}
