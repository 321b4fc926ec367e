package gpu

import "sync/atomic"

// background is the state of a pipeline that a worker builds.
type background struct {
	result  chan error  // It is nil once the result has been received, or if there never was a worker.
	claimed atomic.Bool // Either the worker has begun, or the pipeline was destroyed before it could.
	err     error
}

// StartPipeline is [Device.NewPipeline] on a worker, since compiling can take many frames' time.
// Do not use the pipeline until [Pipeline.Wait] has returned nil. Destroy it even if Wait fails.
func (d *Device) StartPipeline(desc PipelineDesc) *Pipeline {
	p, err := d.newUnbuiltPipeline(desc)
	if err != nil {
		return &Pipeline{background: background{err: err}}
	}
	result, origin := make(chan error, 1), d.origin
	p.result = result
	go func() {
		d.workers <- struct{}{}
		defer func() { <-d.workers }()
		if !p.claimed.Swap(true) {
			_, err := p.rebuild(origin)
			result <- err
		}
	}()
	return p
}

// Done reports whether [Pipeline.Wait] would return at once.
func (p *Pipeline) Done() bool { return p.result == nil || len(p.result) > 0 }

// Wait returns when the pipeline is built, or else says why it could not be.
func (p *Pipeline) Wait() error {
	if p.result != nil {
		p.err, p.result = <-p.result, nil
	}
	return p.err
}

// stop calls off a build that has not begun, and waits for one that has, because a driver cannot be interrupted.
func (p *Pipeline) stop() {
	if !p.claimed.Swap(true) {
		p.result = nil
	}
	_ = p.Wait() // Nobody wants the pipeline any more.
}
