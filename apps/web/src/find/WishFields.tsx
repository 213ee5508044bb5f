import { Box, Checkbox, Group, NumberInput, Paper, Select, TagsInput } from '@mantine/core';
import { LAYOUTS } from '@roomlog/contracts';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { readAll } from '../api/queries.js';
import { layoutLabel } from '../rooms/layouts.js';
import { PeriodFields, type WallPeriod } from '../time/PeriodFields.js';
import type { Wish } from './routes.js';

interface Props {
  wish: Wish & WallPeriod;
  /** Offered as one types. */
  amenities: readonly string[];
  mayOverride: boolean;
  onChange: (changes: Wish) => void;
}

export function WishFields({ wish, amenities, mayOverride, onChange }: Props): ReactNode {
  const { data: types = [] } = useQuery(readAll('GET /room-types', { query: {} }));
  return (
    <Paper component="search" withBorder p="md" pb="xs">
      <Group gap="xs" align="flex-start">
        <Box flex="4 1 400px">
          <PeriodFields value={{ start: wish.start, end: wish.end }} onChange={onChange} />
        </Box>
        <NumberInput
          label={t('People')}
          placeholder={t('Any')}
          flex="1 1 80px"
          min={1}
          max={100_000}
          allowDecimal={false}
          allowNegative={false}
          hideControls
          defaultValue={wish.seats}
          onChange={(seats) => onChange({ seats: Number(seats) || undefined })}
        />
        <Select
          label={t('Layout')}
          placeholder={t('Any')}
          flex="2 1 130px"
          data={LAYOUTS.map((value) => ({ value, label: layoutLabel(value) }))}
          value={wish.layout ?? null}
          clearable
          clearButtonProps={{ 'aria-label': t('Any layout') }}
          onChange={(layout) => onChange({ layout: layout ?? undefined })}
        />
        <Select
          label={t('Room type')}
          placeholder={t('Any')}
          flex="2 1 150px"
          data={types.map(({ id, name }) => ({ value: id, label: name }))}
          value={wish.type ?? null}
          clearable
          clearButtonProps={{ 'aria-label': t('Any room type') }}
          onChange={(type) => onChange({ type: type ?? undefined })}
        />
        <TagsInput
          label={t('Amenities')}
          placeholder={wish.amenities ? undefined : t('Any')}
          flex="3 1 220px"
          mb="xs"
          data={amenities}
          value={wish.amenities?.split(',') ?? []}
          onChange={(chosen) => onChange({ amenities: chosen.join() || undefined })}
        />
      </Group>
      {mayOverride && (
        <Checkbox
          label={t('Include rooms that need an override')}
          my={4}
          checked={wish.rules === 'ignore'}
          onChange={({ target }) => onChange({ rules: target.checked ? 'ignore' : undefined })}
        />
      )}
    </Paper>
  );
}
