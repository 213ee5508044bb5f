import { Alert, Button, Group, Stack, TextInput } from '@mantine/core';
import type { Approval, Scope } from '@roomlog/contracts';
import { IconUsers } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type FormEvent, type ReactNode } from 'react';
import { problemIn } from '../api/problem.js';
import { readAll } from '../api/queries.js';
import { InDoubt, Lockable } from '../booking/InDoubt.js';
import { StatusBadge, titleOf } from '../history/labels.js';
import { Refused } from '../rules/Refused.js';
import { ScopeChoice } from '../series/ScopeChoice.js';
import { nameOf } from '../session/people.js';
import { Dialog } from '../shell/Dialog.js';
import type { Request } from './queue.js';
import { RequestFacts } from './RequestFacts.js';
import type { Verdict } from './verdicts.js';

interface Props {
  /** As it was begun or, after a refusal, as it was sent. */
  verdict: Verdict;
  error: unknown;
  busy: boolean;
  /** No answer came, so giving a verdict can only repeat this one. */
  inDoubt: boolean;
  onGive: (verdict: Verdict) => void;
  /** The refusal is no longer about what is asked. */
  onRethink: () => void;
  onClose: () => void;
}

export function VerdictDialog({ verdict, error, busy, inDoubt, onGive, onRethink, onClose }: Props): ReactNode {
  const { request, kind } = verdict;
  const [chosen, setChosen] = useState<Scope>(verdict.scope ?? 'this');
  const [reason, setReason] = useState((kind === 'decline' && verdict.reason) || '');
  const scope = request.seriesId ? chosen : undefined;
  const problem = problemIn(error);
  const overtaken = useOvertaken(request, problem !== undefined);
  const toWaitlist = problem?.code === 'room-taken' && !request.seriesId;
  const retry = (more: Approval): void => onGive({ ...verdict, ...more, kind: 'approve' });
  function submit(event: FormEvent): void {
    event.preventDefault();
    if (kind === 'decline') onGive({ request, kind, scope, reason: reason.trim() || undefined });
    else if (toWaitlist) retry({ waitlist: true });
    else onGive({ request, kind, scope, waitlist: verdict.waitlist });
  }
  const deed = kind === 'decline' ? t('Decline') : toWaitlist ? t('Approve onto the waitlist') : t('Approve');
  const title = titleOf(request);
  return (
    <Dialog
      opened
      onClose={onClose}
      title={kind === 'approve' ? t('Approve "{{title}}"', { title }) : t('Decline "{{title}}"', { title })}
    >
      <form onSubmit={submit}>
        <Stack>
          <RequestFacts request={request} />
          {overtaken ?? (
            <>
              {(scope || kind === 'decline') && (
                <Lockable locked={inDoubt}>
                  {scope && (
                    <ScopeChoice
                      value={scope}
                      onChange={(next) => {
                        setChosen(next);
                        onRethink();
                      }}
                    />
                  )}
                  {kind === 'decline' && (
                    <TextInput
                      label={t('Reason (optional)')}
                      description={t("Whoever asked sees it in the booking's history.")}
                      maxLength={500}
                      data-autofocus
                      value={reason}
                      onChange={({ target }) => setReason(target.value)}
                    />
                  )}
                </Lockable>
              )}
              {inDoubt ? (
                <InDoubt />
              ) : (
                <Refused
                  error={error}
                  hotelId={request.hotelId}
                  busy={busy}
                  onOverride={(overrideReason) => retry({ overrideReason })}
                  onSkipBlocked={scope === 'this' ? undefined : () => retry({ skipBlocked: true })}
                />
              )}
            </>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t('Back')}
            </Button>
            {!overtaken && !problem?.overridable && !problem?.dates && (
              <Button type="submit" color={kind === 'decline' ? 'red' : undefined} loading={busy}>
                {inDoubt ? t('Try again') : deed}
              </Button>
            )}
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}

/** After a refusal: who got to the request first, if anyone did. */
function useOvertaken({ id, version }: Request, refused: boolean): ReactNode {
  const { data: steps } = useQuery({ ...readAll('GET /bookings/{id}/history', { id, query: {} }), enabled: refused });
  const step = steps?.toSorted((one, other) => one.version - other.version).at(-1);
  if (!refused || !step || step.version <= version) return undefined;
  const { actor, status } = step;
  return (
    <Alert
      color="orange"
      icon={<IconUsers />}
      title={actor ? t('{{name}} got there first', { name: nameOf(actor) }) : t('It is too late')}
    >
      {status === 'requested' ? (
        t('The request has changed, so nothing was done. Go back and look at it again.')
      ) : (
        <>
          {t('Nothing was done. The request is now:')} <StatusBadge booking={{ ...step, id }} />
        </>
      )}
    </Alert>
  );
}
