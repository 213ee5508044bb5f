import { ActionIcon, Button, ThemeIcon, VisuallyHidden } from '@mantine/core';
import type { InboxItem, Pattern } from '@roomlog/contracts';
import {
  IconAlarm,
  IconCalendarEvent,
  IconCheck,
  IconDoorEnter,
  IconIdBadge2,
  IconTimeline,
  IconTool,
} from '@tabler/icons-react';
import { Link } from '@tanstack/react-router';
import { t } from 'i18next';
import type { ReactNode } from 'react';
import { isOver } from '../history/labels.js';
import { useHotels } from '../hotels/hotels.js';
import { useRoomNames } from '../rooms/room-names.js';
import { useUser } from '../session/session.js';
import { describeSubscription, useNames } from '../subscriptions/describe.js';
import { formatMoment } from '../time/wall-clock.js';
import { pageOf } from './building-stories.js';
import classes from './inbox.module.css';
import { storyOf, type Subject } from './story.js';
import { SubscriptionTitle } from './SubscriptionName.js';
import { markOpened } from './unread.js';

const PICTURES = {
  step: IconCalendarEvent,
  pattern: IconTimeline,
  vacancy: IconDoorEnter,
  reminder: IconAlarm,
  visit: IconIdBadge2,
  fault: IconTool,
};

interface Props {
  item: InboxItem;
  subject: Subject;
  onRead: () => void;
  onBook: () => void;
}

export function ItemRow({ item, subject, onRead, onBook }: Props): ReactNode {
  const { id, kind, read, at } = item;
  const { hotelId } = subject;
  const page = pageOf(item);
  const { headline, place, details } = storyOf(item, subject, useRoomNames(hotelId));
  const { hotels } = useHotels();
  const hotel = hotels.length > 1 && hotels.find((each) => each.id === hotelId)?.name;
  const mayBook = useUser().may('book', hotelId) && kind === 'vacancy' && !isOver(subject);
  const pattern = item.subscription?.pattern;
  const Picture = PICTURES[kind];
  const open = (): void => (read ? undefined : markOpened(id));
  return (
    <li className={classes.row} data-unread={!read || undefined}>
      <ThemeIcon variant={read ? 'default' : 'filled'} size={32} radius="xl" c={read ? 'dimmed' : undefined}>
        <Picture size={18} stroke={1.7} />
      </ThemeIcon>
      <div className={classes.words}>
        <div className={classes.headline}>
          {!read && <VisuallyHidden>{t('Unread.')} </VisuallyHidden>}
          {page ? (
            <Link {...page} className={classes.link} onClick={open} onAuxClick={({ button }) => button === 1 && open()}>
              {headline}
            </Link>
          ) : (
            headline
          )}
        </div>
        {[hotel ? `${hotel} · ${place}` : place, ...details].map((line) => (
          <div key={line}>{line}</div>
        ))}
        {pattern && <PatternMet pattern={pattern} />}
        <div className={classes.small}>
          {formatMoment(at)} · <Why item={item} />
        </div>
        {mayBook && (
          <Button
            size="xs"
            mt={6}
            onClick={() => {
              open();
              onBook();
            }}
          >
            {t('Book it')}
          </Button>
        )}
      </div>
      {!read && (
        <ActionIcon
          className={classes.above}
          variant="subtle"
          color="gray"
          size="lg"
          aria-label={t('Mark as read')}
          title={t('Mark as read')}
          onClick={onRead}
        >
          <IconCheck size={18} />
        </ActionIcon>
      )}
    </li>
  );
}

/** The step alone does not say why a pattern told of it. */
function PatternMet({ pattern }: { pattern: Pattern }): ReactNode {
  return <div>{describeSubscription({ pattern }, useNames([{ pattern }]))}</div>;
}

function Why({ item: { subscription, kind } }: { item: InboxItem }): ReactNode {
  if (kind === 'visit' || kind === 'fault') return kind === 'visit' ? t('Your visitor') : t('Fault');
  if (!subscription) return t('Your booking');
  if (kind === 'vacancy' && !subscription.name) return t('Your search for a room');
  return (
    <>
      {kind === 'pattern' ? t('Pattern:') : t('Subscription:')} <SubscriptionTitle terms={subscription} />
    </>
  );
}
