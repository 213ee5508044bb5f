-- One-hour bookings at random over the rooms and a year, for one wrk thread.
-- Arguments: token, seed, rooms, year, the number of answers to stop after (0 to run for wrk's duration), and the work.
-- For moves, also the rooms in a hotel, and a file that lists the bookings.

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

local nextRequest

function init(args)
  local token, seed, roomCount, year = args[1], tonumber(args[2]), tonumber(args[3]), tonumber(args[4])
  limit = tonumber(args[5])
  math.randomseed(seed)

  for index = 1, roomCount do
    rooms[index] = string.format('{"roomId":"%s-%04d",', args[6] == 'hall' and 'hall' or 'room', index - 1)
  end

  local leapDays = math.floor((year - 1969) / 4)
  local newYear = ((year - 1970) * 365 + leapDays) * 86400
  local function time(hour)
    return os.date('!%Y-%m-%dT%H:%M:%S+08:00', newYear + hour * 3600)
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
  end

  -- Every body has the same length, so the headers are built once.
  local body = rooms[1] .. periods[1] .. tail
  local headers = { ['Authorization'] = 'Bearer ' .. token, ['Content-Type'] = 'application/json' }
  head = wrk.format('POST', '/api/v1/bookings', headers, body):sub(1, -#body - 1)
  if args[6] == 'move' then
    nextRequest = moves(headers, tonumber(args[7]), args[8])
  elseif args[6] == 'hot-room' then
    -- One year of one room would be full within a second.
    nextRequest = function()
      return head .. rooms[1] .. period(random(100 * hours)) .. tail
    end
  end
end

function request()
  return nextRequest and nextRequest() or head .. rooms[random(#rooms)] .. periods[random(hours)] .. tail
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
