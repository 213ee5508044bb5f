import { Button, SegmentedControl, Text } from '@mantine/core';
import { IconPlus, IconTool } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { t } from 'i18next';
import { useState, type ReactNode } from 'react';
import { read, readAll } from '../api/queries.js';
import { useHotel } from '../hotels/hotels.js';
import { useRoomNames } from '../rooms/room-names.js';
import { nameOf } from '../session/people.js';
import { useUser } from '../session/session.js';
import { Page } from '../shell/Page.js';
import { Row, Rows } from '../shell/Rows.js';
import { Empty, Loaded } from '../shell/states.js';
import { formatMoment } from '../time/wall-clock.js';
import { FaultBadges, FaultDialog } from './FaultDialog.js';
import { ReportDialog } from './ReportDialog.js';
import { faultsRoute } from './routes.js';

const PAGE = 100;

export function FaultsPage(): ReactNode {
  const { id: hotelId } = useHotel();
  const { may } = useUser();
  const { fault: openId } = faultsRoute.useSearch();
  const navigate = faultsRoute.useNavigate();
  const open = (fault?: string): void => void navigate({ search: (search) => ({ ...search, fault }), replace: true });
  const [status, setStatus] = useState<'unfixed' | 'fixed'>('unfixed');
  const [reporting, setReporting] = useState(false);
  const roomName = useRoomNames(hotelId);
  const unfixed = useQuery({ ...readAll('GET /faults', { query: { hotelId } }), refetchInterval: 15_000 });
  const fixed = useQuery({
    ...read('GET /faults', { query: { hotelId, status: 'fixed', limit: PAGE } }),
    select: ({ items }) => items,
    enabled: status === 'fixed',
  });
  return (
    <Page
      title={t('Faults')}
      actions={
        may('book', hotelId) && (
          <Button leftSection={<IconPlus size={16} />} onClick={() => setReporting(true)}>
            {t('Report a fault')}
          </Button>
        )
      }
    >
      <SegmentedControl
        me="auto"
        value={status}
        onChange={setStatus}
        data={[
          { value: 'unfixed', label: t('To fix') },
          { value: 'fixed', label: t('Lately fixed') },
        ]}
      />
      <Loaded query={status === 'fixed' ? fixed : unfixed}>
        {(faults) =>
          faults.length === 0 ? (
            <Empty
              icon={IconTool}
              title={status === 'fixed' ? t('Nothing has been fixed yet') : t('Nothing is broken')}
            />
          ) : (
            <Rows label={t('Faults')}>
              {faults.map((fault) => {
                const { id, roomId, item, description, reportedAt, assignedTo } = fault;
                const name = [roomName(roomId), item].filter(Boolean).join(' · ');
                return (
                  <Row
                    key={id}
                    title={
                      <>
                        {name}
                        <FaultBadges fault={fault} />
                      </>
                    }
                    facts={[formatMoment(reportedAt), assignedTo && t('With {{name}}', { name: nameOf(assignedTo) })]}
                    more={
                      <Text size="sm" lineClamp={2} dir="auto">
                        {description}
                      </Text>
                    }
                  >
                    <Button
                      variant="default"
                      size="xs"
                      aria-label={t('Open {{name}}', { name })}
                      onClick={() => open(id)}
                    >
                      {t('Details')}
                    </Button>
                  </Row>
                );
              })}
            </Rows>
          )
        }
      </Loaded>
      {reporting && (
        <ReportDialog
          hotelId={hotelId}
          onClose={() => setReporting(false)}
          onReported={({ id, severe }) => severe && may('manage', hotelId) && open(id)}
        />
      )}
      {openId && <FaultDialog id={openId} onClose={() => open()} />}
    </Page>
  );
}
