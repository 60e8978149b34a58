package schedules

import (
	"strings"
	"time"
	_ "time/tzdata" // Windows and small containers have no zone files.

	"github.com/robfig/cron/v3"

	"reins/app/api"
	"reins/thread"
)

const (
	atLayout = "2006-01-02T15:04"
	// shownTimes is how many coming times a form or a card lists.
	shownTimes = 3
	everyHour  = 1<<24 - 1
)

// clock is a parsed timing. A wall time is a reading of the zone's clocks, held as if it were UTC.
type clock struct {
	zone *time.Location
	// cron is nil for one wall time.
	cron *cron.SpecSchedule
	at   time.Time
}

func parse(when api.ScheduleTiming) (c clock, err error) {
	if c.zone, err = time.LoadLocation(when.Zone); err != nil || when.Zone == "" {
		return c, thread.Invalidf("There is no time zone `%s`.", when.Zone).WithRemedy("Name one such as `Europe/Berlin` or `UTC`.")
	}
	switch {
	case (when.Cron == "") == (when.At == ""):
		return c, thread.Invalidf("A schedule needs either one time or a cron expression.")
	case when.At != "":
		if c.at, err = time.Parse(atLayout, strings.TrimSuffix(when.At, ":00")); err != nil {
			c.at, err = time.Parse(atLayout, when.At)
		}
		if err != nil {
			return c, thread.Invalidf("`%s` is not a date and time.", when.At).WithRemedy("Write it as `2030-01-31T09:00`.")
		}
	default:
		c.cron, err = parseCron(when.Cron)
	}
	return c, err
}

func parseCron(expression string) (*cron.SpecSchedule, error) {
	const remedy = "Give minute, hour, day, month and weekday, as in `30 9 * * 1-5`."
	fields := strings.Fields(expression)
	if len(fields) == 5 && !strings.Contains(fields[0], "=") {
		fields[4] = sundayAsZero(fields[4])
	} else if len(fields) != 1 || !strings.HasPrefix(fields[0], "@") {
		return nil, thread.Invalidf("`%s` does not have the five fields of a cron expression.", expression).WithRemedy(remedy)
	}
	parsed, err := cron.ParseStandard(strings.Join(fields, " "))
	spec, ok := parsed.(*cron.SpecSchedule)
	if !ok {
		return nil, thread.Invalidf("`%s` is not a cron expression: %v.", expression, err).WithRemedy(remedy)
	}
	return spec, nil
}

// sundayAsZero rewrites the 7 that crontabs allow and the library does not.
func sundayAsZero(weekdays string) string {
	parts := strings.Split(weekdays, ",")
	for i, part := range parts {
		if from, isRange := strings.CutSuffix(part, "-7"); isRange {
			parts[i] = from + "-6,0"
		} else if part == "7" {
			parts[i] = "0"
		}
	}
	return strings.Join(parts, ",")
}

// next returns the first time after another, or the zero time if there is none.
func (c clock) next(after time.Time) time.Time {
	if c.cron == nil {
		if at := c.instant(c.at); at.After(after) {
			return at
		}
		return time.Time{}
	}
	if c.cron.Hour&everyHour == everyHour { // It keeps its pace through a change of the clocks.
		return c.cron.Next(after.In(c.zone))
	}
	for wall := c.cron.Next(c.wall(after)); !wall.IsZero(); wall = c.cron.Next(wall) {
		if at := c.instant(wall); at.After(after) {
			return at
		}
	}
	return time.Time{}
}

func (c clock) wall(t time.Time) time.Time {
	_, offset := t.In(c.zone).Zone()
	return t.UTC().Add(time.Duration(offset) * time.Second)
}

// instant is when the clocks first show a wall time, or jump over it.
func (c clock) instant(wall time.Time) time.Time {
	t := time.Date(wall.Year(), wall.Month(), wall.Day(), wall.Hour(), wall.Minute(), 0, 0, c.zone)
	start, end := t.ZoneBounds()
	switch shown := c.wall(t); {
	case shown.After(wall):
		return start
	case shown.Before(wall):
		return end
	}
	_, before := start.Add(-time.Second).In(c.zone).Zone()
	if earlier := wall.Add(-time.Duration(before) * time.Second); earlier.Before(start) {
		return earlier.In(c.zone)
	}
	return t
}

// Times lists the next few times of a timing, and refuses one that has none.
func Times(when api.ScheduleTiming, now time.Time) (times []int64, err error) {
	c, err := parse(when)
	if err != nil {
		return nil, err
	}
	for t := c.next(now); !t.IsZero() && len(times) < shownTimes; t = c.next(t) {
		times = append(times, t.UnixMilli())
	}
	switch {
	case len(times) > 0:
		return times, nil
	case c.cron == nil:
		return nil, thread.Invalidf("That time has passed: it is now `%s` there.", now.In(c.zone).Format(atLayout)).WithRemedy("Choose a later one.")
	}
	return nil, thread.Invalidf("`%s` matches no day of the next five years.", when.Cron).WithRemedy("Check its day and month.")
}
