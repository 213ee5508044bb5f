import { Alert, NumberInput, type NumberInputProps } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { addDays, formatDay, nowAt } from '../../time/wall-clock.js';

const MOST_DAYS = 36_500;

export const checkRetention = (days: number | string): string | null =>
  typeof days === 'number' && days <= MOST_DAYS ? null : t('Enter up to 36,500 days, or 0 to keep them for ever.');

interface Props extends NumberInputProps {
  saved: number;
  timeZone: string;
}

export function RetentionField({ saved, timeZone, ...input }: Props): ReactNode {
  const days = Number(input.value);
  const erasesMore = days > 0 && days <= MOST_DAYS && (saved === 0 || days < saved);
  return (
    <>
      <NumberInput
        label={t('Days to keep personal data')}
        description={t('Counted from the end of each booking. 0 keeps it for ever.')}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        {...input}
      />
      {erasesMore && (
        <Alert color="orange" icon={<IconAlertTriangle />} title={t('Saving erases data, for good')}>
          {t(
            'Bookings at this hotel that ended by this time on {{day}} lose their titles, notes and customers, and later ones follow as they reach that age. Their times and rooms stay. This cannot be undone.',
            { day: formatDay(addDays(nowAt(timeZone), -days)) },
          )}
        </Alert>
      )}
    </>
  );
}
