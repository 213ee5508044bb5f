import { Anchor, Badge, Text, VisuallyHidden } from '@mantine/core';
import type { AuditChange, AuditEntry, AuditSubject } from '@roomlog/contracts';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import labels from '../history/labels.module.css';
import { nameOf } from '../session/people.js';
import { formatDay, formatPeriod } from '../time/wall-clock.js';
import classes from './audit.module.css';
import { actionName, describeErasure, describeWinner, formatSecond, outcomeName } from './entry-words.js';
import { fieldName } from './field-names.js';
import { describeValue, isWithheld, roomNameIn, type Premises } from './field-values.js';

const FIRST_SUBJECTS = 3;
const TONES = { accepted: 'confirmed', refused: 'cancelled', pending: 'asking', duplicate: 'over' };

export function EntryItem({ entry, premises }: { entry: AuditEntry; premises: Premises }): ReactNode {
  const { at, action, actor, site, outcome, beatenBy, reason, erasure, subjects, moreSubjects = 0 } = entry;
  const [unfolded, setUnfolded] = useState(false);
  const shown = unfolded ? subjects : subjects.slice(0, FIRST_SUBJECTS);
  const name = actor ? nameOf(actor) : t('Someone (private)');
  return (
    <li className={classes.entry}>
      <time className={classes.time} dateTime={at} title={at}>
        <span>{formatDay(at)}</span> <span>{formatSecond(at)}</span>
      </time>
      <div className={classes.story}>
        <div className={classes.heading}>
          <Text component="span" fw={600}>
            {actionName(action)}
          </Text>
          <Badge component="span" className={labels.status} data-standing={TONES[outcome]}>
            {outcomeName(entry)}
          </Badge>
          <span className={classes.who}>{site ? t('{{name}} at {{site}}', { name, site }) : t('By itself')}</span>
        </div>
        {shown.map((subject, index) => (
          <Subject key={index} subject={subject} premises={premises} />
        ))}
        {shown.length < subjects.length && (
          <Anchor component="button" size="sm" className={classes.more} onClick={() => setUnfolded(true)}>
            {t('Show {{number}} more', { number: subjects.length - shown.length + moreSubjects })}
          </Anchor>
        )}
        {unfolded && moreSubjects > 0 && <p>{t('The export has the other {{number}}.', { number: moreSubjects })}</p>}
        {beatenBy.map((winner) => (
          <p key={`${winner.entryId} ${winner.id}`} className={classes.winner}>
            {t('Beaten by')} {entry.kind === 'subscriptions' ? winner.id : <BookingLink id={winner.id} />}:{' '}
            {describeWinner(winner)}
          </p>
        ))}
        {reason && <p>{t('Reason: {{reason}}', { reason: describeValue('reason', reason, premises) })}</p>}
        {erasure && <p>{describeErasure(erasure)}</p>}
      </div>
    </li>
  );
}

function BookingLink({ id }: { id: string }): ReactNode {
  return (
    <Anchor inherit underline="always" renderRoot={(props) => <Link {...props} to="/bookings/$id" params={{ id }} />}>
      {id}
    </Anchor>
  );
}

function Subject({ subject, premises }: { subject: AuditSubject; premises: Premises }): ReactNode {
  const { subject: is, id, name, customer, hotelId, roomId, start, end, changes } = subject;
  const isBooked = is === 'booking' || is === 'series' || is === 'event';
  const words = (field: string, value: unknown): string => describeValue(field, value, premises, hotelId);
  const isPrivate = isBooked && isWithheld(name) && name.withheld === 'hidden';
  const facts = [
    is === 'series' && t('Series'),
    is === 'feed' && t('Calendar feed'),
    is === 'event' && t('Event'),
    name && (isPrivate ? t('Private booking') : words('name', name)),
    !name && !isBooked && is !== 'hotel' && is !== 'log' && (roomId ? roomNameIn(premises, roomId) : id),
    is === 'booking' && roomId && roomNameIn(premises, roomId),
    hotelId && (is === 'hotel' ? !name : premises.hotels.length > 1) && words('hotelId', hotelId),
    start && (end ? formatPeriod({ start, end }) : words('start', start)),
    customer !== undefined && !isWithheld(customer) && (customer as { name: string }).name,
  ].filter(Boolean);
  return (
    <>
      <p>
        {isBooked && id && <BookingLink id={id} />} {facts.join(' · ')}
      </p>
      {changes.length > 0 && (
        <dl className={classes.changes}>
          {changes.map((change) => (
            <Change key={change.field} change={change} isNew={subject.step?.endsWith('Created')} words={words} />
          ))}
        </dl>
      )}
    </>
  );
}

interface ChangeProps {
  change: AuditChange;
  /** Its subject was just made, so it had nothing before. */
  isNew: boolean | undefined;
  words: (field: string, value: unknown) => string;
}

function Change({ change: { field, before, after }, isNew, words }: ChangeProps): ReactNode {
  const isUnseen = isWithheld(after) && after.withheld !== 'erased';
  // The line above has these.
  if (isNew && (field === 'name' || field === 'hotelId' || isUnseen)) return null;
  return (
    <>
      <dt>{fieldName(field)}</dt>
      <dd>
        {!isNew && !isUnseen && (
          <>
            <span className={classes.before}>{words(field, before)}</span>
            <span aria-hidden> → </span>
            <VisuallyHidden>{t('changed to')}</VisuallyHidden>
          </>
        )}
        <span className={classes.after}>{isUnseen ? t('Changed') : words(field, after)}</span>
      </dd>
    </>
  );
}
