import { Checkbox, TagsInput, Text, TextInput } from '@mantine/core';
import { LAYOUTS, type Hotel } from '@roomlog/contracts';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import classes from '../events/events.module.css';
import { Row } from '../events/Row.js';
import { SeatingFields } from '../events/SeatingFields.js';
import { layoutLabel } from '../rooms/layouts.js';
import { PeriodFields, type WallPeriod } from '../time/PeriodFields.js';
import { nowAt, wallTimeOf } from '../time/wall-clock.js';
import type { Session } from './sessions.js';

interface Props {
  number: number;
  session: Session;
  hotel: Hotel;
  /** What the hotel has to offer. */
  needs: string[];
  usualPeriod: WallPeriod;
  onChange: (changes: Partial<Session>) => void;
  onRemove: () => void;
}

export function SessionFields({ number, session, hotel, needs, usualPeriod, onChange, onRemove }: Props): ReactNode {
  const { period } = session;
  const onTheClock = (time: string): string =>
    time === wallTimeOf(time) ? time : nowAt(hotel.timeZone, Date.parse(time));
  const fixed = (
    <Checkbox
      label={t('Fixed time')}
      mr="xs"
      checked={period !== undefined}
      onChange={({ target }) => onChange({ period: target.checked ? usualPeriod : undefined })}
    />
  );
  return (
    <Row name={t('Session {{number}}', { number })} actions={fixed} onRemove={onRemove}>
      <div className={classes.halves}>
        <TextInput
          label={t('Title')}
          required
          withAsterisk={false}
          maxLength={500}
          autoComplete="off"
          value={session.title}
          onChange={({ target }) => onChange({ title: target.value })}
        />
        {period ? (
          <PeriodFields
            value={{ start: onTheClock(period.start), end: onTheClock(period.end) }}
            onChange={(chosen) => onChange({ period: chosen })}
          />
        ) : (
          <Text size="sm" c="dimmed" py={8} mt="auto">
            {t('It takes one of the slots below.')}
          </Text>
        )}
        <div className={classes.fields}>
          <TagsInput
            label={t('Speakers')}
            maxTags={20}
            value={session.speakers}
            onChange={(speakers) => onChange({ speakers })}
          />
          <TagsInput
            label={t('Needs')}
            data={needs}
            maxTags={20}
            value={session.needs}
            onChange={(chosen) => onChange({ needs: chosen })}
          />
        </div>
        <SeatingFields
          value={session}
          layouts={LAYOUTS.map((value) => ({ value, label: layoutLabel(value) }))}
          onChange={onChange}
        />
      </div>
    </Row>
  );
}
