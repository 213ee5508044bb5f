import { Link } from '../link/link.js';
import { Lookout } from '../link/lookout.js';
import { Courier } from './courier.js';
import { Endings } from './endings.js';
import { Prospects } from './prospects.js';
import { QueueFile } from './queue-file.js';
import { QueueViews } from './queue-views.js';
import { QueueController } from './queue.controller.js';
import { Queue } from './queue.js';

/** What keeps a site working while it is cut off. */
export const CUT_OFF = {
  controllers: [QueueController],
  providers: [Link, Lookout, QueueFile, Prospects, QueueViews, Queue, Endings, Courier],
};
