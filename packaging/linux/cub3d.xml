<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-cub3d-map">
    <comment>cub3d map</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.cub"/>
  </mime-type>
</mime-info>
