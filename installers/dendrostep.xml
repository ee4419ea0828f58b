<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-dendrostep">
    <comment>Dendrostep lesson</comment>
    <comment xml:lang="ja">Dendrostep のレッスン</comment>
    <icon name="dendrostep"/>
    <glob pattern="*.dendrostep"/>
  </mime-type>
</mime-info>
