import type { Hotel } from '@roomlog/contracts';
import { Group, Stack } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Outlet, useMatches, useSearch } from '@tanstack/react-router';
import { t } from 'i18next';
import { useEffect, type ReactNode } from 'react';
import { read, readAll } from '../api/queries.js';
import { useBestSite } from '../connection/best-site.js';
import { useStream } from '../connection/live.js';
import { OtherSiteNote } from '../connection/OtherSiteNote.js';
import { learnSites } from '../connection/sites.js';
import { StaleBanner } from '../connection/StaleBanner.js';
import { HotelPicker } from '../hotels/HotelPicker.js';
import { HotelsContext } from '../hotels/hotels.js';
import { Bell } from '../inbox/Bell.js';
import { useInboxNews } from '../inbox/use-news.js';
import { Unanswered } from '../offline/Unanswered.js';
import { QueueContext, useQueueReading } from '../queue/queue.js';
import { QueuedDialog } from '../queue/QueuedDialog.js';
import { QueueNews } from '../queue/QueueNews.js';
import { sessionQuery, UserContext, useUser } from '../session/session.js';
import { SignInPage } from '../session/SignInPage.js';
import { StartPage } from '../session/StartPage.js';
import { Brand } from './Brand.js';
import { Navigation } from './Navigation.js';
import classes from './Shell.module.css';
import { Loaded } from './states.js';
import { UserMenu } from './UserMenu.js';

const LAST_HOTEL = 'roomlog.hotel';

export function Shell(): ReactNode {
  const session = useQuery(sessionQuery);
  const { data: sites } = useQuery(read('GET /sites', {}));
  useEffect(() => sites && learnSites(sites.urls), [sites]);
  const isForAnyone = useMatches({ select: (matches) => matches.some(({ staticData }) => staticData.forAnyone) });
  if (isForAnyone) return <Outlet />;
  if (session.data === undefined) return <StartPage session={session} />;
  if (session.data === null) return <SignInPage />;
  return (
    <UserContext value={session.data}>
      <Frame key={session.data.id} />
    </UserContext>
  );
}

function useChosenHotel(hotels: readonly Hotel[]): Hotel | undefined {
  const inUrl = useSearch({ from: '__root__', select: ({ hotel }) => hotel });
  const hotel =
    [inUrl, localStorage.getItem(LAST_HOTEL)].map((id) => hotels.find((each) => each.id === id)).find(Boolean) ??
    hotels[0];
  useEffect(() => hotel && localStorage.setItem(LAST_HOTEL, hotel.id), [hotel]);
  return hotel;
}

function Frame(): ReactNode {
  const mayView = useUser().maySomewhere('view');
  const query = useQuery({ ...readAll('GET /hotels', { query: {} }), enabled: mayView });
  const hotels = query.data ?? [];
  const hotel = useChosenHotel(hotels);
  useStream(hotel?.id, mayView && query.data !== undefined, useInboxNews());
  useBestSite();
  const queue = useQueueReading();
  return (
    <HotelsContext value={{ hotels, hotel }}>
      <QueueContext value={queue}>
        <div className={classes.shell}>
          <header className={classes.header}>
            <a href="#content" className={classes.skip}>
              {t('Skip to the content')}
            </a>
            <Brand compact />
            <HotelPicker />
            <Group gap="xs" wrap="nowrap">
              <OtherSiteNote />
              {mayView && <Bell />}
              <UserMenu />
            </Group>
          </header>
          <Navigation />
          <main id="content" tabIndex={-1} className={classes.main}>
            <Stack gap="xs" className={classes.notices}>
              {hotel && <StaleBanner timeZone={hotel.timeZone} />}
              <Unanswered />
              <QueueNews />
            </Stack>
            {mayView ? <Loaded query={query}>{() => <Outlet />}</Loaded> : <Outlet />}
          </main>
        </div>
        <QueuedDialog />
      </QueueContext>
    </HotelsContext>
  );
}
