import { NumberInput } from '@mantine/core';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { formatNumber } from '../../language.js';
import { WHOLE_NUMBER } from '../rooms/BufferFields.js';
import { LimitRule } from './LimitRule.js';
import { Rule, Section, type Editing } from './Rule.js';

export function MemberLimits({ editing }: { editing: Editing }): ReactNode {
  const [perDay, empty] = [t('Bookings a day'), t('No limit')];
  return (
    <Section title={t('Limits for each member')}>
      <Rule
        editing={editing}
        field="bookingsPerDay"
        label={perDay}
        about={t("Counted over all of the hotel's rooms. Staff are not bound by these limits.")}
        describe={(value) => (value === 'none' ? empty : formatNumber(value))}
      >
        {({ value, onChange, invalid }) => (
          <NumberInput
            aria-label={perDay}
            placeholder={empty}
            w={120}
            max={1000}
            {...WHOLE_NUMBER}
            error={invalid}
            value={value === 'none' ? '' : value}
            onChange={(typed) => onChange(typed === '' ? 'none' : Number(typed))}
          />
        )}
      </Rule>
      <LimitRule
        editing={editing}
        field="minutesPerWeek"
        units={['minutes', 'hours', 'days']}
        empty={empty}
        label={t('Time a week')}
        about={t('From Monday to Sunday. A booking counts in the week in which it starts.')}
      />
    </Section>
  );
}
