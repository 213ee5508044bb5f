-- One-hour bookings at random over the rooms and a year, or another work, for one wrk thread.
-- Arguments: token, seed, rooms, year, the number of answers to stop after (0 to run for wrk's duration), and the work.
-- Then the rooms in a hotel and, for moves and schedules, a file that lists the bookings.

local hours = 365 * 24
local rooms, periods, head, tail, limit = {}, {}, nil, nil, 0
local answers = 0
local random = math.random

-- Global, so that done() can read it from the thread.
statuses = {}

-- Each booking in turn goes to another room of its hotel, so no two requests in flight are for the same one.
local function moves(headers, roomsInAHotel, file)
  local heads, places, bodies, turn = {}, {}, {}, 0
  for index = 0, #rooms - 1 do
    bodies[index] = string.format('{"roomId":"room-%04d"}', index)
  end
  for line in io.lines(file) do
    local id, room = line:match('(%S+) room%-(%d+)')
    heads[#heads + 1] = wrk.format('PATCH', '/api/v1/bookings/' .. id, headers, bodies[0]):sub(1, -#bodies[0] - 1)
    places[#heads] = tonumber(room)
  end
  return function()
    turn = turn % #heads + 1
    local from = places[turn]
    places[turn] = from - from % roomsInAHotel + (from + random(roomsInAHotel - 1)) % roomsInAHotel
    return heads[turn] .. bodies[places[turn]]
  end
end

-- The file's sittings in its order, again and again, each time in the next rooms and a fortnight later.
local function schedules(headers, time, file)
  local sittings, roomsUsed, turn = {}, 0, -1
  for line in io.lines(file) do
    local room, from, to, title = line:match('(%S+) (%S+) (%S+) (.*)')
    sittings[#sittings + 1] = { tonumber(room), tonumber(from), tonumber(to), title }
    roomsUsed = math.max(roomsUsed, room + 1)
  end
  return function()
    turn = turn + 1
    local copy = math.floor(turn / #sittings)
    local room, from, to, title = unpack(sittings[turn % #sittings + 1])
    local later = copy * 14 * 24 * 3600
    return wrk.format('POST', '/api/v1/bookings', headers, string.format(
      '%s"start":"%s","end":"%s","title":%s}',
      rooms[(room + copy * roomsUsed) % #rooms + 1], time(0, from + later), time(0, to + later), title
    ))
  end
end

local function booking()
  return head .. rooms[random(#rooms)] .. periods[random(hours)] .. tail
end

-- The same for the warm-up and the run, whatever their years.
local wanted = {
  '"start":"2100-05-06T09:00:00+08:00","end":"2100-05-06T10:00:00+08:00",',
  '"start":"2100-05-06T14:00:00+08:00","end":"2100-05-06T15:00:00+08:00",',
}

local inQuery, nextRequest = {}, nil

function init(args)
  local token, seed, roomCount, year = args[1], tonumber(args[2]), tonumber(args[3]), tonumber(args[4])
  limit = tonumber(args[5])
  math.randomseed(seed)

  for index = 1, roomCount do
    rooms[index] = string.format('{"roomId":"%s-%04d",', args[6] == 'hall' and 'hall' or 'room', index - 1)
  end

  local leapDays = math.floor((year - 1969) / 4)
  local newYear = ((year - 1970) * 365 + leapDays) * 86400
  local function time(hour, seconds)
    return os.date('!%Y-%m-%dT%H:%M:%S+08:00', newYear + hour * 3600 + (seconds or 0))
  end
  local function period(hour)
    return string.format('"start":"%s","end":"%s",', time(hour - 1), time(hour))
  end
  for hour = 1, hours do
    periods[hour] = period(hour)
  end

  tail = '"title":"Quarterly review","customer":{"name":"Alex Tan","phone":"+65 5550 0100","idNumber":"X0000000A"}}'
  if args[6] == 'series' then
    -- Each starts in the year's first week, and so fills its hour for the whole year.
    hours = 7 * 24
    tail = '"rrule":"FREQ=WEEKLY;COUNT=52",' .. tail
  elseif args[6] == 'mix' or args[6] == 'week' then
    -- Over a whole year, nearly every room's day would be empty.
    hours = 7 * 24
  end

  -- Every body has the same length, so the headers are built once.
  local body = rooms[1] .. periods[1] .. tail
  local headers = { ['Authorization'] = 'Bearer ' .. token, ['Content-Type'] = 'application/json' }
  head = wrk.format('POST', '/api/v1/bookings', headers, body):sub(1, -#body - 1)

  local work, roomsInAHotel = args[6], tonumber(args[7])
  local getHead, getTail = wrk.format('GET', '@', { ['Authorization'] = headers['Authorization'] }):match('(.-)@(.*)')
  local function get(path, from, to, ...)
    return getHead .. string.format(path, inQuery[from], inQuery[to], ...) .. getTail
  end
  for hour = 0, hours do
    inQuery[hour] = time(hour):gsub('%+', '%%2B')
  end
  -- For an hour between 8 and 18.
  local function search(filter, value)
    local hour = random(0, hours / 24 - 1) * 24 + random(8, 17)
    return get('/api/v1/availability?start=%s&end=%s&%s%d', hour, hour + 1, filter, value)
  end

  local works = {
    -- One year of one room would be full within a second.
    ['hot-room'] = function()
      return head .. rooms[1] .. period(random(100 * hours)) .. tail
    end,
    -- The warm-up takes these hours in every room.
    refused = function()
      return random(10) == 1 and booking() or head .. rooms[random(#rooms)] .. wanted[random(#wanted)] .. tail
    end,
    search = function()
      return search('limit=', #rooms)
    end,
    mix = function()
      local lot = random(20)
      if lot <= 2 then
        return booking()
      elseif lot <= 11 then
        return search('hotelId=hotel-', random(#rooms / roomsInAHotel) - 1)
      end
      local midnight = random(0, hours / 24 - 1) * 24
      return get('/api/v1/bookings?from=%s&to=%s&roomId=room-%04d', midnight, midnight + 24, random(#rooms) - 1)
    end,
  }
  if work == 'move' then
    nextRequest = moves(headers, roomsInAHotel, args[8])
  elseif work == 'schedules' then
    nextRequest = schedules(headers, time, args[8])
  else
    nextRequest = works[work] or booking
  end
end

function request()
  return nextRequest()
end

local function counted(counts)
  local fields = {}
  for status, count in pairs(counts) do
    fields[#fields + 1] = string.format('"%d":%d', status, count)
  end
  return '{' .. table.concat(fields, ',') .. '}'
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
  answers = answers + 1
  if answers == limit then
    -- Stopping the thread would leave wrk asleep for the rest of its duration.
    print(string.format('{"statuses":%s}', counted(statuses)))
    os.exit(0)
  end
end

local onlyThread

function setup(thread)
  onlyThread = thread
end

function done(summary, latency)
  local errors = summary.errors
  print(string.format(
    '{"statuses":%s,"microseconds":%d,"p50":%d,"p99":%d,"socketErrors":%d}',
    counted(onlyThread:get('statuses')), summary.duration, latency:percentile(50), latency:percentile(99),
    errors.connect + errors.read + errors.write + errors.timeout
  ))
end
