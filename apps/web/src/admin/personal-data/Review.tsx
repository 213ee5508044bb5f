import { Button, Checkbox, Divider, Group, Text } from '@mantine/core';
import type { DataSubject, Dossier, ErasureView } from '@roomlog/contracts';
import { IconDownload, IconEraser } from '@tabler/icons-react';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { useUser } from '../../session/session.js';
import { Card } from '../../shell/Card.js';
import { Failure, Loaded } from '../../shell/states.js';
import { download, useDossier } from './dossier.js';
import { lineOf, Ticks, type Ticked } from './Entries.js';
import { ErasureDialog } from './ErasureDialog.js';
import { Holdings } from './Holdings.js';

interface Props {
  subject: DataSubject;
  ticked: Ticked;
  onErased: (outcome: ErasureView) => void;
}

/** Each booking once, with the words of all its versions. */
function mentionsIn({ mentions }: Dossier): [id: string, words: string][] {
  const texts = new Map<string, (string | undefined)[]>();
  for (const { bookingId, title, titles = [], note, reason } of mentions)
    texts.set(bookingId, [...(texts.get(bookingId) ?? []), title, ...titles, note, reason]);
  return Array.from(texts, ([id, all]) => [id, lineOf(...new Set(all))]);
}

export function Review({ subject, ticked, onErased }: Props): ReactNode {
  const me = useUser();
  const [bookingIds, setBookingIds] = useState<string[]>([]);
  const [asking, setAsking] = useState(false);
  const whole = bookingIds.length > 0 ? { ...subject, bookingIds } : subject;
  // A booking that is ticked is no longer a mere mention, but must stay in that list.
  const mentioned = useDossier(subject);
  const held = useDossier(whole);
  const isCurrent = !held.isPlaceholderData && !held.isFetching && !held.error;
  const isOwn = subject.userId === me.id;

  const review = (dossier: Dossier): ReactNode => {
    const mentions = mentioned.data ? mentionsIn(mentioned.data) : [];
    const isEmpty = !dossier.user?.username && dossier.entries.length + dossier.subscriptions.length === 0;
    return (
      <>
        <Holdings dossier={dossier} />
        {mentions.length > 0 && <Divider />}
        <Ticks legend={t('Other bookings that mention them')}>
          {mentions.map(([id, words]) => (
            <Checkbox
              key={id}
              label={t('Booking {{id}}', { id })}
              description={words}
              checked={bookingIds.includes(id)}
              onChange={({ target }) =>
                setBookingIds(target.checked ? [...bookingIds, id] : bookingIds.filter((other) => other !== id))
              }
            />
          ))}
        </Ticks>
        {mentions.length > 0 && (
          <Text size="sm" c="dimmed">
            {t('One that you tick loses all its texts, and its own customer too. The others stay as they are.')}
          </Text>
        )}
        <Failure error={held.error} retry={held.refetch} />
        <Divider />
        <Group gap="xs" justify="flex-end">
          {isOwn && (
            <Text size="sm" c="dimmed">
              {t('Only another admin can erase your own account.')}
            </Text>
          )}
          <Button
            variant="default"
            leftSection={<IconDownload size={16} />}
            disabled={!isCurrent}
            onClick={() => download(dossier)}
          >
            {t('Download as JSON')}
          </Button>
          <Button
            color="red"
            leftSection={<IconEraser size={16} />}
            disabled={!isCurrent || isOwn || isEmpty}
            onClick={() => setAsking(true)}
          >
            {t('Erase…')}
          </Button>
        </Group>
        {asking && (
          <ErasureDialog
            subject={whole}
            ticked={ticked}
            dossier={dossier}
            onErased={onErased}
            onClose={() => setAsking(false)}
          />
        )}
      </>
    );
  };
  return (
    <Card title={t('What is held')}>
      <Loaded query={held}>{review}</Loaded>
    </Card>
  );
}
