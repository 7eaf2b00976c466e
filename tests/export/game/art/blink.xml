<sprites>
  <sprite start="0" end="1"><atlas path="tiles.png"><coord>0 0 0.5 1</coord></atlas></sprite>
  <animation name="blink"><framearray start="0" end="1" delta="0.1"/></animation>
  <start name="blink" state="loop"/>
</sprites>
