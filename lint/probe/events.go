package probe

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"mcplint/lint/runner"
	"mcplint/lint/source"
)

// event is a server-sent event.
type event struct{ name, data string }

// forward puts a "message" event in the inbox and skips any other. It returns false once the reader has gone.
func (e event) forward(ctx context.Context, in inbox) bool {
	return cmp.Or(e.name, "message") != "message" || in.put(ctx, frame{text: e.data})
}

// eventReader reads a stream of events, and remembers what is needed to resume it.
type eventReader struct {
	// lastID is that of the last event that had one.
	lastID string
	// retry is the pause before the stream is resumed.
	retry time.Duration
}

// read yields the events of a stream, and returns why it ended.
func (r *eventReader) read(stream io.Reader, yield func(event) bool) error {
	lines := bufio.NewScanner(stream)
	lines.Buffer(nil, runner.OutputLimit)
	lines.Split(splitEventLines)
	var name, id string
	var data strings.Builder
	for lines.Scan() {
		field, value, _ := strings.Cut(strings.TrimPrefix(lines.Text(), source.ByteOrderMark), ":")
		value = strings.TrimPrefix(value, " ")
		switch {
		case data.Len() > runner.OutputLimit:
			return errTooLong
		case field == "event":
			name = value
		case field == "id":
			id = value
		case field == "retry":
			if milliseconds, err := strconv.ParseUint(value, 10, 32); err == nil {
				r.retry = time.Duration(milliseconds) * time.Millisecond
			}
		case field == "data":
			data.WriteString(value + "\n")
		case len(lines.Bytes()) > 0: // a comment or an unknown field
		case data.Len() == 0: // a blank line ends the event, and one without data is dropped
			name, id = "", ""
		default:
			r.lastID = cmp.Or(id, r.lastID)
			if !yield(event{name, strings.TrimSuffix(data.String(), "\n")}) {
				return errHungUp
			}
			name, id = "", ""
			data.Reset()
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return errTooLong
	}
	return cmp.Or(lines.Err(), errHungUp)
}

// splitEventLines ends a line at LF, CRLF or CR. Like Claude Code it waits for the byte after a CR, even at the end.
func splitEventLines(data []byte, _ bool) (advance int, line []byte, err error) {
	line, _, ended := bytes.Cut(data, []byte("\n"))
	if end := bytes.IndexByte(line, '\r'); end >= 0 && end < len(line)-1 {
		return end + 1, line[:end], nil
	}
	if !ended {
		return 0, nil, nil
	}
	return len(line) + 1, bytes.TrimSuffix(line, []byte("\r")), nil
}
