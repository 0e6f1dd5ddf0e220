<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ochimono-replay">
    <comment>Ochimono replay</comment>
    <icon name="ochimono"/>
    <glob pattern="*.ochi"/>
  </mime-type>
</mime-info>
