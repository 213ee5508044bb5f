import { Alert, Button, CloseButton, Group, Stack, Textarea } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { Person, Visitor, VisitorList } from '@roomlog/contracts';
import { t } from 'i18next';
import { useState, type FormEvent, type ReactNode } from 'react';
import { useAttempt } from '../api/attempt.js';
import { api, type InputOf } from '../api/client.js';
import { useWrite } from '../api/queries.js';
import { ColleagueField } from '../booking/ColleagueField.js';
import { useUser } from '../session/session.js';
import { Dialog } from '../shell/Dialog.js';
import { FormEnd } from '../shell/FormEnd.js';
import { Row, Rows } from '../shell/Rows.js';
import { Failure } from '../shell/states.js';
import { PeriodFields, type WallPeriod } from '../time/PeriodFields.js';
import { useVisitorForm, VisitorFields } from './VisitorFields.js';

interface Props {
  hotelId: string;
  /** Their meeting, or else the time to begin with. */
  occasion: { bookingId: string } | WallPeriod;
  onClose: () => void;
}

export function ExpectDialog({ hotelId, occasion: given, onClose }: Props): ReactNode {
  const [occasion, setOccasion] = useState(given);
  const [listed, setListed] = useState<Visitor[]>([]);
  const [pasting, setPasting] = useState(false);
  const [host, setHost] = useState<Person | null>(null);
  const isStaff = useUser().may('serve', hotelId);
  const form = useVisitorForm();
  const expect = useAttempt((input: InputOf<'POST /visits'>) => api('POST /visits', input));

  /** With the one in the fields, unless those are empty. Nothing, if they are wrong. */
  function everyone(): Visitor[] | undefined {
    if (listed.length > 0 && !form.isDirty()) return listed;
    setPasting(false);
    return form.validate().hasErrors ? undefined : [...listed, form.values];
  }

  function addAnother(): void {
    const visitors = everyone();
    if (!visitors) return;
    setListed(visitors);
    form.reset();
    form.getInputNode('name')?.focus();
  }

  function submit(event: FormEvent): void {
    event.preventDefault();
    const visitors = everyone();
    if (!visitors) return;
    const body = { ...occasion, ...('start' in occasion && { hotelId }), hostId: host?.id, visitors };
    expect.mutate(
      { body },
      {
        onSuccess({ items: { length: count } }) {
          notifications.show({
            message: t('{{count}} visitors are expected.', { count, defaultValue_one: 'One visitor is expected.' }),
            role: 'status',
          });
          onClose();
        },
      },
    );
  }

  return (
    <Dialog opened onClose={onClose} title={t('Expect visitors')}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          {'start' in occasion && <PeriodFields value={occasion} onChange={setOccasion} />}
          {listed.length > 0 && (
            <Rows label={t('To be invited')}>
              {listed.map(({ name, company, email, phone }, index) => (
                <Row key={index} title={name} facts={[company, email || t('No address, so no invitation'), phone]}>
                  <CloseButton
                    aria-label={t('Remove {{name}}', { name })}
                    onClick={() => setListed(listed.toSpliced(index, 1))}
                  />
                </Row>
              ))}
            </Rows>
          )}
          {pasting ? (
            <Paste onRead={(visitors) => setListed([...listed, ...visitors])} onDone={() => setPasting(false)} />
          ) : (
            <>
              <VisitorFields form={form} />
              <Group gap="xs">
                <Button variant="default" size="xs" onClick={addAnother}>
                  {t('Add another')}
                </Button>
                <Button variant="default" size="xs" onClick={() => setPasting(true)}>
                  {t('Paste a list')}
                </Button>
              </Group>
            </>
          )}
          {isStaff && (
            <ColleagueField
              hotelId={hotelId}
              label={t('Host')}
              value={host}
              onChange={setHost}
              description={
                'start' in occasion
                  ? t('Who is told when they arrive. If empty, you are.')
                  : t('Who is told when they arrive. If empty, the organiser is.')
              }
            />
          )}
          <FormEnd change={expect} disabled={pasting} onCancel={onClose}>
            {t('Invite them')}
          </FormEnd>
        </Stack>
      </form>
    </Dialog>
  );
}

/** What cannot be read stays in the field, to be put right. */
function Paste({ onRead, onDone }: { onRead: (visitors: Visitor[]) => void; onDone: () => void }): ReactNode {
  const [text, setText] = useState('');
  const { mutate, data, error, isPending } = useWrite('POST /visits/preview');
  function onSuccess({ visitors, problems }: VisitorList): void {
    onRead(visitors);
    if (problems.length === 0) onDone();
    else if (visitors.length > 0) setText(problems.map((problem) => problem.text).join('\n'));
  }
  return (
    <>
      <Textarea
        label={t('List')}
        description={t("A mail's recipients, cells from a spreadsheet, or a name on each line.")}
        rows={6}
        autoFocus
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      {data && data.problems.length > 0 && (
        <Alert color="orange" title={t('Not added')} style={{ overflowWrap: 'anywhere' }}>
          {data.problems.slice(0, 10).map((problem, index) => (
            <div key={index}>{[problem.text, problem.detail].filter(Boolean).join(': ')}</div>
          ))}
        </Alert>
      )}
      <Failure error={error} />
      <Group gap="xs">
        <Button variant="light" size="xs" loading={isPending} onClick={() => mutate({ body: { text } }, { onSuccess })}>
          {t('Read the list')}
        </Button>
        <Button variant="default" size="xs" onClick={onDone}>
          {t('Go back')}
        </Button>
      </Group>
    </>
  );
}
