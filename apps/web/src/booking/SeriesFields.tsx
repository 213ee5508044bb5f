import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import type { UseFormReturnType } from '@mantine/form';
import type { BookingView, Preview } from '@roomlog/contracts';
import { IconRepeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useEffect, useRef, type ReactNode, type Ref } from 'react';
import { read } from '../api/queries.js';
import { describeRule } from '../series/describe-rule.js';
import { ruleOf, storedRepeat } from '../series/repeat.js';
import { RepeatFields } from '../series/RepeatFields.js';
import { ScopeChoice } from '../series/ScopeChoice.js';
import { SeriesPreview } from '../series/SeriesPreview.js';
import { dayOf } from '../time/wall-clock.js';
import type { Details } from './details.js';
import { reveal } from './reveal.js';

interface Props {
  form: UseFormReturnType<Details>;
  preview: Preview | undefined;
}

export function NewSeries({ form, preview }: Props): ReactNode {
  const frame = useRef<HTMLDivElement>(null);
  const [dates, blocked] = [preview?.dates.length, preview?.blocked.count];
  useEffect(() => {
    const focused = document.activeElement;
    // Not away from a date or a time that is being typed above.
    if (!(focused instanceof HTMLInputElement) || frame.current?.contains(focused)) reveal(frame.current);
  }, [dates, blocked]);
  return (
    <Frame ref={frame}>
      <Editor form={form} />
      <Dates form={form} preview={preview} />
    </Frame>
  );
}

interface ChangeProps extends Props {
  /** An occurrence, or the series itself. */
  booking: BookingView;
  /** The site cannot move the series to the new day by its old rule. */
  ruleNeeded: boolean;
}

export function SeriesChange({ form, preview, booking, ruleNeeded }: ChangeProps): ReactNode {
  const { scope, extras, start } = form.values;
  const { data } = useQuery(read('GET /bookings/{id}', { id: booking.seriesId ?? booking.id }));
  const series = data?.series;
  const editing = extras.includes('repeat') && scope !== 'this';
  const day = dayOf(booking.start);

  function edit(sendUnchanged: boolean): void {
    if (!series || extras.includes('repeat')) return;
    const repeat = storedRepeat(series.rrule, day);
    form.setValues({ extras: [...extras, 'repeat'], repeat, keptRule: sendUnchanged ? '' : series.rrule });
  }

  useEffect(() => {
    if (ruleNeeded) edit(true);
  }, [ruleNeeded, series]);

  return (
    <Frame>
      {!booking.series && <ScopeChoice value={scope} onChange={(chosen) => form.setValues({ scope: chosen })} />}
      {editing ? <Editor form={form} /> : series && <Sentence rrule={series.rrule} />}
      {editing && scope === 'following' && <Text size="sm">{t('A new pattern is counted from this date.')}</Text>}
      {scope !== 'this' && !editing && series && (
        <>
          {dayOf(start) !== day && <Text size="sm">{t('The other dates move by as many days as this one.')}</Text>}
          <Group gap="xs">
            <Button variant="default" size="xs" onClick={() => edit(false)}>
              {t('Change the pattern')}
            </Button>
            {series.horizon && (
              <Button variant="default" size="xs" onClick={() => edit(true)}>
                {t('Book further dates')}
              </Button>
            )}
          </Group>
        </>
      )}
      {scope !== 'this' && <Dates form={form} preview={preview} />}
    </Frame>
  );
}

function Frame({ ref, children }: { ref?: Ref<HTMLDivElement>; children: ReactNode }): ReactNode {
  return (
    <Paper ref={ref} withBorder p="sm">
      <Stack gap="xs">{children}</Stack>
    </Paper>
  );
}

function Sentence({ rrule }: { rrule: string }): ReactNode {
  return (
    <Text size="sm" fw={600} style={{ overflowWrap: 'anywhere' }}>
      <IconRepeat size={15} aria-hidden style={{ verticalAlign: -2 }} /> {describeRule(rrule)}
    </Text>
  );
}

function Editor({ form }: Pick<Props, 'form'>): ReactNode {
  const { repeat, start } = form.values;
  return (
    <>
      <RepeatFields
        value={repeat}
        day={dayOf(start)}
        onChange={(changed) => form.setValues({ repeat: { ...changed, stored: undefined } })}
      />
      <Sentence rrule={ruleOf(repeat, dayOf(start))} />
    </>
  );
}

function Dates({ form, preview }: Props): ReactNode {
  const onSkip = (skipBlocked: boolean): void => form.setValues({ skipBlocked });
  return (
    preview && (
      <SeriesPreview
        preview={preview}
        changing={form.values.scope !== 'this'}
        skip={form.values.skipBlocked}
        onSkip={onSkip}
      />
    )
  );
}
