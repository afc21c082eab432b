package discover

import (
	"runtime"
	"testing"
	"testing/synctest"
)

func TestPanicInTheLastVisitEndsTheWalk(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	synctest.Test(t, func(t *testing.T) {
		defer func() {
			if recover() == nil {
				t.Error("the panic was lost")
			}
		}()
		var q queue
		q.push(&task{})
		q.run(t.Context(), func(*task) {
			synctest.Wait() // until the other worker waits
			panic("visit")
		})
	})
}
