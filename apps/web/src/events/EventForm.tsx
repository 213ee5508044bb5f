import { Button, Checkbox, Fieldset, Group, SimpleGrid, Stack, Textarea, TextInput } from '@mantine/core';
import { t } from 'i18next';
import { useRef, type ReactNode, type SubmitEvent } from 'react';
import { focusOnError } from '../admin/register/objections.js';
import { CustomerFields } from '../booking/CustomerFields.js';
import { InDoubt } from '../booking/InDoubt.js';
import { Card } from '../shell/Card.js';
import { DecisionDate } from './DecisionDate.js';
import { EventRefused } from './EventRefused.js';
import type { NewPart } from './parts.js';
import type { EventBooking } from './use-booking.js';
import type { Venues } from './venues.js';

interface Props {
  booking: EventBooking;
  parts: readonly NewPart[];
  venues: Venues;
  /** What booking would be told, where that is known beforehand. */
  foreseen?: Error;
  /** Beside the button. */
  status?: ReactNode;
  /** The fields of the parts. */
  children?: ReactNode;
}

/** Asks for an event's terms, and books or holds it. */
export function EventForm({ booking, parts, venues, foreseen, status, children }: Props): ReactNode {
  const { form, holdUntil, book, busy, inDoubt, error } = booking;
  const element = useRef<HTMLFormElement>(null);
  const staff = venues.allow('serve');
  const home = venues.rooms.find(({ id }) => id === parts[0]?.roomId)?.hotelId;
  const hotel = venues.hotels.find(({ id }) => id === home) ?? venues.hotels[0];

  function send(overrideReason?: string): void {
    // Only staff have the customer's fields.
    if (staff && form.validate().hasErrors) focusOnError(element.current);
    else book(staff, overrideReason);
  }

  function submit(submission: SubmitEvent): void {
    submission.preventDefault();
    send();
  }

  return (
    <form ref={element} onSubmit={submit}>
      <Stack>
        <Fieldset variant="unstyled" m={0} miw={0} disabled={busy || inDoubt}>
          <Stack>
            <Card title={t('The event')}>
              <SimpleGrid cols={{ base: 1, sm: staff ? 2 : 1 }} verticalSpacing="sm">
                <Stack gap="sm">
                  <TextInput
                    label={t('Name of the event')}
                    required
                    pattern=".*\S.*"
                    maxLength={500}
                    autoComplete="off"
                    {...form.getInputProps('title')}
                  />
                  <Textarea label={t('Note')} autosize maxLength={4000} {...form.getInputProps('note')} />
                  <Textarea label={t('Catering')} autosize maxLength={4000} {...form.getInputProps('catering')} />
                </Stack>
                {staff && (
                  <Stack gap="sm">
                    <CustomerFields form={form} />
                  </Stack>
                )}
              </SimpleGrid>
              <Checkbox label={t('Private')} {...form.getInputProps('private', { type: 'checkbox' })} />
              {hotel && <DecisionDate form={form} hotel={hotel} parts={parts} />}
            </Card>
            {children}
          </Stack>
        </Fieldset>
        {inDoubt ? (
          <InDoubt />
        ) : (
          <EventRefused
            error={error ?? foreseen}
            venues={venues}
            busy={busy}
            onOverride={(reason) => element.current?.reportValidity() && send(reason)}
          />
        )}
        <Group justify="flex-end">
          {status}
          <Button type="submit" size="md" loading={busy}>
            {inDoubt ? t('Try again') : holdUntil ? t('Hold the event') : t('Book the event')}
          </Button>
        </Group>
      </Stack>
    </form>
  );
}
