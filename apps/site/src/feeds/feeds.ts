import { CalendarController } from './calendar.controller.js';
import { Editions } from './editions.js';
import { FeedViews } from './feed-views.js';
import { FeedsController } from './feeds.controller.js';
import { Rewordings } from './rewordings.js';

export const FEEDS = {
  controllers: [FeedsController, CalendarController],
  providers: [FeedViews, Rewordings, Editions],
};
